#pragma once

#include "shader/pass.h"

namespace toon {

/// Lays a user's stages over the stock material that the pass holds, as three-custom-shader-material 6 does: each
/// main() runs first, and the stock shader then takes the csm_ variables that it set. Either source may be empty.
void layOverStock(Pass& pass, const Source& vertex, const Source& fragment);

} // namespace toon
