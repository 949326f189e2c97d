#pragma once

#include "scene/model.h"

namespace toon {

const std::vector<std::string>& standardMeshNames();

/// Fits in the unit sphere, and is turned so that the default camera sees its shape. `name` is one of the above.
Model standardModel(const std::string& name);

} // namespace toon
