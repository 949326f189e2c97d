#pragma once

#include "shader/pass.h"

namespace toon {

/// A shader has one `uv`, but each of a material's textures may have a UV set and a transform of its own. This makes
/// each lookup of the sampler add the vertex input that shiftInputOf() names. Throws if no lookup can be found.
void shiftLookups(Pass& pass, const std::string& sampler);

std::string shiftInputOf(const std::string& sampler);

} // namespace toon
