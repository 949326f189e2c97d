#include "plan/passes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace toon::plan {
namespace {

class PassBuilder {
public:
    PassBuilder(FramePlan& plan, NamedTargets& named, const Step& step)
        : plan(plan), named(named), step(step), source(step.lead->pass), state(source.state) {
        for (const auto& [part, stages] : step.parts)
            stagesOf[stages->program.get()] = stages;
    }

    void add(const std::function<std::vector<Draw>(glm::ivec2)>& drawsAt) {
        const std::vector<Draw> draws = drawsAt(findOutputs());
        const bool clears =
            !std::ranges::all_of(outputs, &Slot::isWritten) || (!state.depth.empty() && !depth->isWritten);
        if (draws.empty() && !clears)
            return;
        for (int iteration = 0; iteration < state.repeat; ++iteration)
            addRepeat(draws, iteration);
        plan.stepNames.push_back(source.name);
    }

private:
    using Slot = NamedTargets::Slot;

    glm::ivec2 findOutputs() {
        for (const std::string& name : state.outputs)
            outputs.push_back(&named.named(name));
        const bool needsDepth = std::ranges::any_of(stagesOf, [](const auto& each) {
            const PassState& own = each.second->pass.state;
            return own.depthWrite || own.depthTest != DepthTest::Always || own.stencil;
        });
        if (!state.depth.empty())
            depth = &named.named(state.depth);
        else if (needsDepth)
            depth = &named.depthFor(state.outputs.front());
        const glm::ivec2 size = plan.targets[(depth == nullptr ? outputs.front() : depth)->current].size;
        if (std::ranges::any_of(outputs,
                                [&](const Slot* output) { return plan.targets[output->current].size != size; }))
            throw Error(source.place, "the targets of one pass must have one size");
        return size;
    }

    Slot& readable(const std::string& name, const Place& place) {
        Slot& slot = named.named(name);
        if (!slot.isWritten)
            throw Error(place, "pass '{}' reads '{}' before any pass has written it", source.name, name);
        if (&slot == depth)
            throw Error(place, "pass '{}' reads its own depth target", source.name);
        if (plan.targets[slot.current].samples > 1)
            throw Error(place, "a frame with MSAA cannot be read; draw into a named target instead");
        return slot;
    }

    /// A fault is kept in the value, as it counts only if the linked program samples it.
    void bindTargets(Draw& draw, const Stages& stages, std::set<const Slot*>& read) {
        for (const auto& [name, uniform] : stages.pass.uniforms) {
            if (!uniform.texture || uniform.texture->target.empty() || !stages.words.contains(rootName(name)))
                continue;
            Value value = *draw.find(name);
            try {
                const Slot& slot =
                    readable(uniform.texture->target, uniform.place.file.empty() ? source.place : uniform.place);
                value.target = slot.current;
                if (stages.uses(name))
                    read.insert(&slot);
            } catch (const Error& error) {
                value.fault = error.diagnostics();
            }
            draw.own[name] = std::move(value);
        }
    }

    void addRepeat(const std::vector<Draw>& draws, int iteration) {
        const std::array<std::pair<const char*, double>, 2> counters{
            {{"passIndex", iteration}, {"passStep", std::ldexp(1, std::min(state.repeat - 1 - iteration, 30))}}};
        Pass pass{.step = plan.stepNames.size(), .draws = draws};
        std::set<const Slot*> read;
        for (Draw& draw : pass.draws) {
            const Stages& stages = *stagesOf.at(draw.program.get());
            for (const auto& [name, count] : counters) {
                if (stages.words.contains(name) && !stages.pass.uniforms.contains(name))
                    draw.own[name] = {.numbers = {count}};
            }
            bindTargets(draw, stages, read);
        }
        // A pass that writes every pixel outright needs no copy of what was there.
        const bool overwritesAll = state.fullscreen && !state.blend && depth == nullptr && !step.lead->mayDiscard &&
                                   state.colourMask == PassState().colourMask;
        for (Slot* output : outputs) {
            if (read.contains(output)) {
                const Copy move = named.turn(*output);
                if (!overwritesAll)
                    pass.preparation.push_back(move);
            }
            const bool isNew = !std::exchange(output->isWritten, true);
            pass.colours.push_back({output->current, isNew ? std::optional(output->clear) : std::nullopt});
        }
        if (depth != nullptr) {
            pass.depth = depth->current;
            pass.clearsDepth = !std::exchange(depth->isWritten, true);
            if (std::ranges::any_of(draws, [](const Draw& draw) { return draw.state.stencil.has_value(); }))
                plan.targets[depth->current].format = Format::DepthStencil;
        }
        plan.passes.push_back(std::move(pass));
    }

    FramePlan& plan;
    NamedTargets& named;
    const Step& step;
    const toon::Pass& source;
    const PassState& state;
    std::map<const Program*, const Stages*> stagesOf;
    std::vector<Slot*> outputs;
    Slot* depth = nullptr;
};

} // namespace

void addStep(FramePlan& plan, NamedTargets& named, const Step& step,
             const std::function<std::vector<Draw>(glm::ivec2)>& drawsAt) {
    PassBuilder(plan, named, step).add(drawsAt);
}

} // namespace toon::plan
