#pragma once

#include "scene/model.h"

namespace toon {

/// By its extension: glTF, GLB and VRM; OBJ; or whatever Assimp reads.
Model importModel(const fs::path& file);

/// Throws if the count is past the limit.
void checkTriangles(std::uint64_t count, const fs::path& file);

/// Whether the extension is one that the manual names.
bool isModelFile(const fs::path& file);

} // namespace toon
