#pragma once

#include "plan/steps.h"
#include "plan/textures.h"

namespace toon::plan {

/// The case's model in a given form.
using BodyIn = std::function<std::shared_ptr<const Body>(Form)>;

/// The step's parts as draws into targets of this size: opaque ones, masked ones, and then blended ones from back to
/// front. Neighbours that differ in nothing are one draw. A uniform that reads a target has no target yet.
std::vector<Draw> drawsOf(const Step& step, const Scene& scene, glm::ivec2 size, const BodyIn& bodyIn,
                          Textures& textures);

} // namespace toon::plan
