#include "plan/layers.h"

#include "plan/programs.h"

#include <algorithm>

namespace toon::plan {
namespace {

std::size_t targetOf(const Pass& pass) {
    return pass.colours.empty() ? pass.depth.value_or(0) : pass.colours.front().target;
}

bool drawsOver(const Pass& pass, const Pass& below) {
    return !pass.draws.empty() && targetOf(pass) == targetOf(below) && pass.depth == below.depth &&
           pass.preparation.empty() && !pass.clearsDepth && pass.step != below.step &&
           (pass.colours.empty() || !pass.colours.front().clear);
}

} // namespace

std::vector<Layer> layersOf(const FramePlan& plan) {
    const std::vector<Pass>& passes = plan.passes;
    std::vector<Layer> layers;
    for (std::size_t i = 0; i < passes.size(); ++i) {
        const bool isMidRepeat = i >= 2 && i + 1 < passes.size() && passes[i - 2].step == passes[i + 1].step;
        if (!layers.empty() && layers.back().end == i && drawsOver(passes[i], passes[i - 1]))
            ++layers.back().end;
        else if (!passes[i].draws.empty() && !isMidRepeat)
            layers.push_back({i, i + 1});
    }
    return layers;
}

SanitizedLayer::SanitizedLayer(FramePlan whole, Layer layer, Programs& programs)
    : plan(std::move(whole)), layer(layer) {
    for (Target& target : plan.targets)
        target.samples = 1;
    plan.passes.resize(layer.end);
    const Target real = plan.targets[targetOf(plan.passes.back())];
    plan.picture = plan.targets.size();
    plan.targets.push_back({.size = real.size});
    for (std::size_t i = layer.first; i < layer.end; ++i) {
        Pass& pass = plan.passes[i];
        std::map<const Checked*, std::pair<std::shared_ptr<const Checked>, std::size_t>> bases;
        for (Draw& draw : pass.draws) {
            const auto channels = std::ranges::count(draw.state.colourMask, true);
            const bool showsColour = !pass.colours.empty() && channels == 4 && channelCount(real.format) == 4;
            const Program& own = *draw.program;
            const auto checked =
                programs.get({Hasher().add(own.text, own.place.file, own.place.line).digest(), showsColour}, [&] {
                    sanitizer::Instrumented made = sanitizer::instrument(own.vertex, own.fragment, showsColour);
                    return Checked{programOf(std::move(made.vertex), std::move(made.fragment), own.place),
                                   std::move(made.sites)};
                });
            const auto [base, isNew] = bases.try_emplace(checked.get(), checked, sites.size());
            for (std::size_t k = 0; isNew && k < checked->sites.size(); ++k)
                sites.emplace_back(checked->sites[k], plan.stepNames[pass.step]);
            draw.program = checked->program;
            draw.own["tb_base"] = {{double(base->second.second)}};
            draw.own["tb_isBlended"] = {{double(draw.state.blend.has_value())}};
            draw.state.blend.reset();
            draw.state.colourMask.fill(channels > 0);
        }
        pass.colours = {{plan.picture, i == layer.first ? std::optional(glm::vec4(0)) : std::nullopt}};
    }
}

const FramePlan& SanitizedLayer::asking(std::size_t floor, int question) {
    for (std::size_t i = layer.first; i < layer.end; ++i) {
        for (Draw& draw : plan.passes[i].draws) {
            draw.own["tb_floor"] = {{double(floor) - draw.own["tb_base"].numbers.front()}};
            draw.own["tb_question"] = {{double(question)}};
        }
    }
    return plan;
}

} // namespace toon::plan
