#pragma once

#include "scene/model.h"

namespace toon {

Model readGltf(const fs::path& file);
Model readObj(const fs::path& file);
/// In its rest pose, with no clips or morphs.
Model readWithAssimp(const fs::path& file);

/// Missing normals are smoothed up to this angle, in degrees.
constexpr float creaseDegrees = 60;

/// The material of a format that has only a diffuse colour or texture. Such a texture stands in for the colour.
Material plainMaterial(std::string name, const glm::dvec4& srgb, const std::optional<ImageFile>& texture);

} // namespace toon
