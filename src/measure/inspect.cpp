#include "measure/inspect.h"

#include "plan/inspection.h"

#include <algorithm>

namespace toon {

Inspection inspect(Device& device, const plan::FramePlan& plan) {
    const plan::FramePlan probed = plan::withNanProbes(plan, device.abilities().blendsFloats);
    std::unique_ptr<Frame> frame;
    try {
        frame = device.load(probed);
    } catch (const Unsupported&) {
        return {.image = device.load(plan)->render().image, .isNanUnchecked = true};
    }
    Rendering rendering = frame->render();
    Inspection inspection{std::move(rendering.image)};
    auto next = rendering.nonFinite.begin();
    const auto note = [&](const std::string& pass, std::size_t target) {
        NonFinite& found = *next++;
        if (found.points.empty() || inspection.badValues)
            return;
        const auto [left, right] = std::ranges::minmax(found.points, {}, &Point::x);
        const Point first = found.points.front();
        inspection.badValues = {pass,
                                found.hasNan,
                                found.hasInfinity,
                                found.points.size(),
                                {first.x, first.y},
                                {left.x, first.y},
                                {right.x, found.points.back().y}};
        if (probed.targets[target].size == probed.targets[probed.picture].size)
            inspection.points = std::move(found.points);
    };
    for (const plan::Pass& pass : probed.passes) {
        for (const plan::Probe& probe : pass.probes)
            note(probed.stepNames[pass.step], probe.target);
    }
    note("", probed.picture);
    return inspection;
}

} // namespace toon
