#pragma once

#include "base/digest.h"
#include "base/files.h"
#include "scene/sampling.h"

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

namespace toon {

struct ImageFile {
    /// For an embedded one, only a name for messages.
    fs::path file;
    std::string embedded;
    Digest digest;
};

/// Which UVs a texture takes. The transform is glTF's, whose (0, 0) is an image's top left.
struct UvMapping {
    int set = 0;
    glm::dmat3 transform{1};

    bool operator==(const UvMapping&) const = default;
};

struct MaterialTexture {
    std::shared_ptr<const ImageFile> image;
    Sampling sampling;
    UvMapping mapping;
    bool isSrgb = false;
};

constexpr std::string_view mtoonKey = "VRMC_materials_mtoon";

/// What a model file says of a surface, under glTF's names: "baseColorFactor", "normalTexture.scale",
/// "VRMC_materials_mtoon.shadeColorFactor". Colours are linear, a flag is 0 or 1, and a choice counts from 0.
struct Material {
    enum class Alpha { Opaque, Mask, Blend };
    static constexpr std::array<std::string_view, 3> alphaNames{"opaque", "mask", "blend"};

    std::string name;
    /// It holds glTF's own, with their defaults.
    std::map<std::string, std::vector<double>, std::less<>> factors{{"baseColorFactor", {1, 1, 1, 1}},
                                                                    {"metallicFactor", {1}},
                                                                    {"roughnessFactor", {1}},
                                                                    {"emissiveFactor", {0, 0, 0}},
                                                                    {"normalTexture.scale", {1}},
                                                                    {"occlusionTexture.strength", {1}},
                                                                    {"alphaMode", {0}},
                                                                    {"alphaCutoff", {0.5}},
                                                                    {"doubleSided", {0}}};
    std::map<std::string, MaterialTexture, std::less<>> textures;
    /// False for what a shape with no material is given.
    bool isAuthored = true;
    /// Its UVs are packed integers, which only the texture's transform makes sense of.
    bool hasPackedUvs = false;

    /// The factor's first number; 1 for a texture; 0 for what it lacks.
    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] Alpha alpha() const { return Alpha(std::clamp(int(number("alphaMode")), 0, 2)); }
    [[nodiscard]] bool writesDepth() const;
    /// Parts are drawn in rising order of it: opaque, masked, then blended by MToon's render queue.
    [[nodiscard]] double queue() const;

    /// Makes it an MToon material, with the specification's defaults for what it does not have yet.
    void addMToonDefaults();
    /// Sets the base colour from one that is given in sRGB.
    void setColour(const glm::dvec4& srgb);
};

/// Whether glTF or MToon defines the key, so that a material may well lack it.
bool isStandardKey(std::string_view key);

/// Whether the texture of this key holds colours, and not data.
bool isSrgbKey(std::string_view key);

/// Exporters write the path that a texture had on the artist's machine, in whatever letter case.
fs::path findTexture(const fs::path& folder, const std::string& written);

} // namespace toon
