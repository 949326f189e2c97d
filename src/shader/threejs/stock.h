#pragma once

#include "shader/pass.h"
#include "shader/threejs/package.h"

namespace toon {

/// Gives the pass the sources of a stock material, its default uniforms, and the defines that three would set for the
/// maps that it has. The sources' includes are not expanded yet.
void loadStockMaterial(Pass& pass, const std::string& material, const ThreePackage& three, Defines& defines);

} // namespace toon
