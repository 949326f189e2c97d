#pragma once

#include "shader/pass.h"

namespace toon {

/// Renames what the pass declares under a name that WebGL allows and a driver's GLSL ES 3.00 does not, and its uniforms
/// with it. `isGlsl1` is for sources that three hands to WebGL as GLSL ES 1.00, where more names are free.
void freeReservedNames(Pass& pass, bool isGlsl1);

} // namespace toon
