// VRM 0.x stores Unity's material properties. The conversions are those by which the format's makers migrate a file.
#include "scene/formats/gltf_parts.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace toon::gltf {
namespace {

std::string inMToon(std::string_view key) {
    return fmt::format("{}.{}", mtoonKey, key);
}

/// Its colours have a gamma of 2.2, but for alpha.
std::vector<double> colourOf(const Data& unity, const char* name, std::vector<double> otherwise) {
    const std::size_t size = otherwise.size();
    std::vector<double> colour = unity["vectorProperties"][name].numbers(std::move(otherwise));
    colour.resize(size);
    for (std::size_t i = 0; i < 3; ++i)
        colour[i] = std::pow(std::max(0.0, colour[i]), 2.2);
    return colour;
}

void addMToonFactors(const Data& unity, Material& material) {
    const auto number = [&](const char* name, double otherwise) {
        return unity["floatProperties"][name].number(otherwise);
    };
    const auto set = [&](const char* key, std::vector<double> value) {
        material.factors[inMToon(key)] = std::move(value);
    };
    // The old ramp runs from the shift to where the toony factor puts its end. The new one is centred.
    const double start = number("_ShadeShift", 0);
    const double end = std::lerp(1.0, start, number("_ShadeToony", 0.9));
    set("shadingToonyFactor", {std::clamp(1 - (end - start) / 2, 0.0, 1.0)});
    set("shadingShiftFactor", {-(start + end) / 2});
    set("shadeColorFactor", colourOf(unity, "_ShadeColor", {0.97, 0.81, 0.86}));
    set("giEqualizationFactor", {1 - number("_IndirectLightIntensity", 0.1)});
    set("parametricRimColorFactor", colourOf(unity, "_RimColor", {0, 0, 0}));
    set("parametricRimFresnelPowerFactor", {number("_RimFresnelPower", 1)});
    set("parametricRimLiftFactor", {number("_RimLift", 0)});
    set("rimLightingMixFactor", {number("_RimLightingMix", 0)});
    // A width is in centimetres, or in hundredths of half the screen.
    const double mode = number("_OutlineWidthMode", 0);
    set("outlineWidthMode", {mode});
    set("outlineWidthFactor", {number("_OutlineWidth", 0) * (mode == 2 ? 0.005 : 0.01)});
    set("outlineColorFactor", colourOf(unity, "_OutlineColor", {0, 0, 0}));
    set("outlineLightingMixFactor", {number("_OutlineColorMode", 0) == 1 ? number("_OutlineLightingMix", 1) : 0});
    set("uvAnimationScrollXSpeedFactor", {number("_UvAnimScrollX", 0)});
    set("uvAnimationScrollYSpeedFactor", {-number("_UvAnimScrollY", 0)});
    set("uvAnimationRotationSpeedFactor", {number("_UvAnimRotation", 0)});
    material.factors["emissiveFactor"] = colourOf(unity, "_EmissionColor", {0, 0, 0});
    material.factors["normalTexture.scale"] = {number("_BumpScale", 1)};
    material.factors["doubleSided"] = {double(number("_CullMode", 2) == 0)};
    material.addMToonDefaults();
}

Material convert(const Data& unity, const Material& original, MaterialReader& reader) {
    const std::string shader = unity["shader"].text();
    const bool isMToon = shader == "VRM/MToon";
    const bool blends =
        isMToon ? unity["keywordMap"]["_ALPHABLEND_ON"].number(0) != 0 : shader.starts_with("VRM/UnlitTransparent");
    const bool masks = isMToon ? unity["keywordMap"]["_ALPHATEST_ON"].number(0) != 0 : shader == "VRM/UnlitCutout";
    const bool writesDepth = isMToon ? unity["floatProperties"]["_ZWrite"].number(0) == 1 : shader.ends_with("ZWrite");

    Material material{original.name};
    material.factors["baseColorFactor"] = colourOf(unity, "_Color", {1, 1, 1, 1});
    material.factors["alphaMode"] = {blends ? 2.0 : double(masks)};
    material.factors["alphaCutoff"] = {unity["floatProperties"]["_Cutoff"].number(0.5)};
    material.factors[inMToon("transparentWithZWrite")] = {double(blends && writesDepth)};
    if (isMToon) {
        addMToonFactors(unity, material);
    } else {
        material.factors["KHR_materials_unlit"] = {1};
        material.factors["doubleSided"] = {original.number("doubleSided")};
    }

    // The main texture's tiling serves all, and Unity's v runs upwards.
    const std::vector<double> tiling = unity["vectorProperties"]["_MainTex"].numbers({0, 0, 1, 1});
    const UvMapping mapping{0, {tiling[2], 0, 0, 0, tiling[3], 0, tiling[0], 1 - tiling[3] - tiling[1], 1}};
    const std::map<std::string, std::string> keys{{"_MainTex", "baseColorTexture"},
                                                  {"_BumpMap", "normalTexture"},
                                                  {"_EmissionMap", "emissiveTexture"},
                                                  {"_ShadeTexture", inMToon("shadeMultiplyTexture")},
                                                  {"_SphereAdd", inMToon("matcapTexture")},
                                                  {"_RimTexture", inMToon("rimMultiplyTexture")},
                                                  {"_OutlineWidthTexture", inMToon("outlineWidthMultiplyTexture")},
                                                  {"_UvAnimMaskTexture", inMToon("uvAnimationMaskTexture")}};
    for (const auto& [name, key] : keys)
        reader.addTexture(material, key, unity["textureProperties"][name].index(),
                          name == "_SphereAdd" ? UvMapping() : mapping);
    return material;
}

} // namespace

void convertVrm0Materials(const File& file, MaterialReader& reader, std::vector<Material>& materials) {
    const std::vector<Data> all = Data(file.json.extensions, "VRM")["materialProperties"].items();
    std::map<std::size_t, double> queueOf;
    std::array<std::set<double>, 2> queues;
    for (std::size_t i = 0; i < std::min(all.size(), materials.size()); ++i) {
        const std::string shader = all[i]["shader"].text();
        if (shader != "VRM/MToon" && !shader.starts_with("VRM/Unlit"))
            continue;
        materials[i] = convert(all[i], materials[i], reader);
        if (materials[i].alpha() == Material::Alpha::Blend)
            queues[materials[i].writesDepth() ? 1 : 0].insert(queueOf[i] = all[i]["renderQueue"].number(0));
    }
    // Only the order of Unity's queues carries over: up from 0 where depth is written, and otherwise up to 0.
    for (const auto& [i, queue] : queueOf) {
        const std::set<double>& peers = queues[materials[i].writesDepth() ? 1 : 0];
        const auto rank = double(std::distance(peers.begin(), peers.find(queue)));
        materials[i].factors[inMToon("renderQueueOffsetNumber")] = {
            materials[i].writesDepth() ? rank : rank + 1 - double(peers.size())};
    }
}

} // namespace toon::gltf
