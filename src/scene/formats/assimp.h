#pragma once

#include "base/files.h"

#include <assimp/material.h>
#include <assimp/scene.h>

#include <memory>
#include <optional>

// Assimp, through its C interface. It is loaded on first use: linking it would add milliseconds to the start of
// every command, and most suites never read a model file.
namespace toon::assimp {

std::shared_ptr<const aiScene> read(const fs::path& file, unsigned postProcessing);

std::string nameOf(const aiMaterial& material);
std::optional<aiColor4D> diffuseColour(const aiMaterial& material);
std::optional<aiString> texturePath(const aiMaterial& material, aiTextureType type);

} // namespace toon::assimp
