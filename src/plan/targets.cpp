#include "plan/targets.h"

#include <glm/common.hpp>

#include <utility>

namespace toon::plan {

std::size_t NamedTargets::add(Target target) {
    targets.push_back(target);
    return targets.size() - 1;
}

NamedTargets::Slot& NamedTargets::named(const std::string& name) {
    if (const auto known = slots.find(name); known != slots.end())
        return known->second;
    const Scene& scene = variant.scene;
    if (name == frameTarget)
        return slots[name] = {add({Format::Rgba8, scene.size, scene.samples}), scene.background};
    if (scene.light.shadow && !variant.targets.contains(name)) {
        const Format format =
            name == shadowDepth ? Format::Depth : (name == shadowFloats ? Format::R32f : Format::Rgba8);
        return slots[name] = {add({format, glm::ivec2(scene.light.shadow->size)}), glm::vec4(1)};
    }
    const TargetSpec& spec = variant.targets.at(name);
    const glm::ivec2 scaled = glm::max(glm::round(glm::dvec2(scene.size) * spec.scale), 1.0);
    return slots[name] = {add({spec.format, spec.size.value_or(scaled)}), spec.clear.value_or(scene.background)};
}

NamedTargets::Slot& NamedTargets::depthFor(const std::string& name) {
    if (const auto known = depthBuffers.find(name); known != depthBuffers.end())
        return known->second;
    const std::size_t colour = named(name).current;
    return depthBuffers[name] = {add({Format::Depth, targets[colour].size, targets[colour].samples})};
}

Copy NamedTargets::turn(Slot& slot) {
    const Copy move{slot.current, slot.spare ? *slot.spare : add(targets[slot.current])};
    slot.spare = std::exchange(slot.current, move.to);
    return move;
}

} // namespace toon::plan
