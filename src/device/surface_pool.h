#pragma once

#include "plan/frame_plan.h"

#include <algorithm>

namespace toon {

/// Frames share surfaces, as only one is drawn at a time. That also gives variants that are timed against each other
/// the same memory. A Surface is a plan::Target.
template <typename Surface>
class SurfacePool {
public:
    using Surfaces = std::vector<std::shared_ptr<Surface>>;

    /// One for each target. `make` returns a new one.
    Surfaces take(const std::vector<plan::Target>& targets, const auto& make) {
        Surfaces taken(targets.size());
        for (std::size_t i = 0; i < taken.size(); ++i) {
            const auto fitting = std::ranges::find_if(surfaces, [&](const std::shared_ptr<Surface>& surface) {
                return targets[i] == static_cast<const plan::Target&>(*surface) &&
                       std::ranges::count(taken, surface) == 0;
            });
            taken[i] = fitting == surfaces.end() ? nullptr : *fitting;
        }
        // Those that no frame holds go before new ones come, once they are more than is worth keeping.
        constexpr double samplesKept = 20e6;
        const auto isIdle = [](const std::shared_ptr<Surface>& surface) { return surface.use_count() == 1; };
        double idle = 0;
        for (const auto& surface : surfaces)
            idle += isIdle(surface) ? double(surface->size.x) * surface->size.y * surface->samples : 0;
        if (idle > samplesKept)
            std::erase_if(surfaces, isIdle);
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (!taken[i])
                taken[i] = surfaces.emplace_back(std::make_shared<Surface>(make(targets[i])));
        }
        return taken;
    }

private:
    Surfaces surfaces;
};

} // namespace toon
