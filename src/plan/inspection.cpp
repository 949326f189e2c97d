// An 8-bit target hides NaN. Where a float frame gives the same picture it takes the 8-bit one's place, and one draw
// yields both. Every other pass is drawn a second time, into float targets of its own.
#include "plan/inspection.h"

#include <algorithm>
#include <utility>

namespace toon::plan {
namespace {

bool writes(const Pass& pass, std::size_t target) {
    return std::ranges::count(pass.colours, target, &Output::target) > 0;
}

bool reads(const Draw& draw, std::size_t target) {
    const auto isIt = [&](const auto& entry) { return entry.second.target == target; };
    return std::ranges::any_of(draw.own, isIt) || (draw.shared && std::ranges::any_of(*draw.shared, isIt));
}

/// Blending, resolving and reading back all see clamped, rounded values in an 8-bit frame.
bool floatFrameLooksTheSame(const FramePlan& plan) {
    return std::ranges::none_of(plan.passes, [&](const Pass& pass) {
        return pass.resolve || std::ranges::count(pass.preparation, plan.picture, &Copy::to) > 0 ||
               std::ranges::any_of(pass.draws, [&](const Draw& draw) {
                   return (draw.state.blend && writes(pass, plan.picture)) || reads(draw, plan.picture);
               });
    });
}

void aimAtProbe(DrawState& state, bool blendsFloats) {
    // The real draw has written its depths already, so equal ones must pass. DepthTest has a bit for that.
    if (std::exchange(state.depthWrite, false))
        state.depthTest = DepthTest(int(state.depthTest) | int(DepthTest::Equal));
    if (state.stencil)
        (*state.stencil)[0].writeMask = (*state.stencil)[1].writeMask = 0;
    // A sum keeps a NaN that a later translucent layer would cover.
    constexpr Blend::Equation sum{Blend::Factor::One, Blend::Factor::One};
    state.blend = state.blend && blendsFloats ? std::optional(Blend{sum, sum}) : std::nullopt;
}

class Scratch {
public:
    explicit Scratch(std::vector<Target>& targets) : targets(targets) {}

    /// The same float target for the same size, samples and slot.
    std::size_t like(Target model, std::size_t slot) {
        model.format = Format::Rgba32f;
        const auto [entry, isNew] =
            known.try_emplace({model.size.x, model.size.y, model.samples, int(slot)}, targets.size());
        if (isNew)
            targets.push_back(model);
        return entry->second;
    }

private:
    std::vector<Target>& targets;
    std::map<std::array<int, 4>, std::size_t> known;
};

} // namespace

FramePlan withNanProbes(FramePlan plan, bool blendsFloats) {
    const bool isFloat = floatFrameLooksTheSame(plan);
    if (isFloat)
        plan.targets[plan.picture].format = Format::Rgba32f;
    Scratch scratch(plan.targets);
    for (Pass& pass : std::exchange(plan.passes, {})) {
        plan.passes.push_back(pass);
        if (pass.colours.empty() || (isFloat && pass.colours.size() == 1 && writes(pass, plan.picture)))
            continue;
        Pass again{.step = pass.step, .depth = pass.depth, .draws = std::move(pass.draws)};
        for (Draw& draw : again.draws)
            aimAtProbe(draw.state, blendsFloats);
        for (const Output& output : pass.colours) {
            const Target real = plan.targets[output.target];
            std::size_t probed = scratch.like(real, again.colours.size());
            again.colours.push_back({probed, glm::vec4(0)});
            if (real.samples > 1)
                probed = again.resolve.emplace(Copy{probed, scratch.like({.size = real.size}, 0)}).to;
            again.probes.push_back({probed, channelCount(real.format)});
        }
        plan.passes.push_back(std::move(again));
    }
    return plan;
}

} // namespace toon::plan
