#include "scene/material.h"

#include "base/file_access.h"
#include "base/text.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace toon {
namespace {

std::string inMToon(std::string_view key) {
    return fmt::format("{}.{}", mtoonKey, key);
}

} // namespace

double Material::number(std::string_view key) const {
    const auto found = factors.find(key);
    return found != factors.end() && !found->second.empty() ? found->second.front() : double(textures.contains(key));
}

bool Material::writesDepth() const {
    return alpha() != Alpha::Blend || number(inMToon("transparentWithZWrite")) != 0;
}

double Material::queue() const {
    if (alpha() != Alpha::Blend)
        return double(alpha());
    return (writesDepth() ? 100 : 200) + std::clamp(number(inMToon("renderQueueOffsetNumber")), -49.0, 49.0);
}

void Material::addMToonDefaults() {
    static const std::map<std::string_view, std::vector<double>> defaults{{"transparentWithZWrite", {0}},
                                                                          {"renderQueueOffsetNumber", {0}},
                                                                          {"shadeColorFactor", {0, 0, 0}},
                                                                          {"shadingShiftFactor", {0}},
                                                                          {"shadingShiftTexture.scale", {1}},
                                                                          {"shadingToonyFactor", {0.9}},
                                                                          {"giEqualizationFactor", {0.9}},
                                                                          {"matcapFactor", {1, 1, 1}},
                                                                          {"parametricRimColorFactor", {0, 0, 0}},
                                                                          {"parametricRimFresnelPowerFactor", {5}},
                                                                          {"parametricRimLiftFactor", {0}},
                                                                          {"rimLightingMixFactor", {1}},
                                                                          {"outlineWidthMode", {0}},
                                                                          {"outlineWidthFactor", {0}},
                                                                          {"outlineColorFactor", {0, 0, 0}},
                                                                          {"outlineLightingMixFactor", {1}},
                                                                          {"uvAnimationScrollXSpeedFactor", {0}},
                                                                          {"uvAnimationScrollYSpeedFactor", {0}},
                                                                          {"uvAnimationRotationSpeedFactor", {0}}};
    factors[std::string(mtoonKey)] = {1};
    for (const auto& [key, value] : defaults)
        factors.try_emplace(inMToon(key), value);
    // Exporters leave a mode set on an outline of no width.
    if (number(inMToon("outlineWidthFactor")) <= 0)
        factors[inMToon("outlineWidthMode")] = {0};
}

void Material::setColour(const glm::dvec4& srgb) {
    const glm::dvec4 linear = glm::convertSRGBToLinear(glm::clamp(srgb, 0.0, 1.0));
    factors["baseColorFactor"] = {linear.r, linear.g, linear.b, linear.a};
}

bool isStandardKey(std::string_view key) {
    static const Material whole = [] {
        Material material;
        material.addMToonDefaults();
        for (const char* name : {"baseColor", "metallicRoughness", "normal", "occlusion", "emissive"})
            material.textures[fmt::format("{}Texture", name)];
        for (const char* name :
             {"shadeMultiply", "shadingShift", "matcap", "rimMultiply", "outlineWidthMultiply", "uvAnimationMask"})
            material.textures[inMToon(name) + "Texture"];
        return material;
    }();
    return whole.factors.contains(key) || whole.textures.contains(key);
}

bool isSrgbKey(std::string_view key) {
    constexpr std::array endings{"ColorTexture",  "emissiveTexture", "shadeMultiplyTexture",     "rimMultiplyTexture",
                                 "matcapTexture", "diffuseTexture",  "specularGlossinessTexture"};
    return std::ranges::any_of(endings, [&](const char* ending) { return key.ends_with(ending); });
}

fs::path findTexture(const fs::path& folder, const std::string& written) {
    const fs::path named = replaceAll(written, "\\", "/");
    if (isPresent(folder / named))
        return folder / named;
    for (const fs::path& place : {(folder / named).parent_path(), folder}) {
        for (const std::string& name : namesIn(place.empty() ? "." : place)) {
            if (lowercase(name) == lowercase(named.filename().string()) && isPresent(place / name))
                return place / name;
        }
    }
    return folder / named;
}

} // namespace toon
