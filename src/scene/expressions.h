#pragma once

#include "scene/model.h"

namespace toon {

/// Applies expressions of these weights, by the rules of VRMC_vrm 1.0.
void express(const std::vector<std::pair<const Expression*, double>>& weights, std::vector<Node>& nodes,
             std::vector<Material>& materials);

} // namespace toon
