#pragma once

#include "plan/draws.h"
#include "plan/targets.h"

namespace toon::plan {

/// Adds the step to the plan, as one pass for each of its repeats. One that neither draws nor clears is left out.
void addStep(FramePlan& plan, NamedTargets& named, const Step& step,
             const std::function<std::vector<Draw>(glm::ivec2 size)>& drawsAt);

} // namespace toon::plan
