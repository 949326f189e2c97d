#include "shader/threejs/stock.h"

#include "base/text.h"

namespace toon {
namespace {

/// The names that its shader has had, the newest first.
std::vector<std::string> shadersOf(const std::string& material) {
    if (material == "MeshToonMaterial")
        return {"meshtoon", "meshphong"};
    if (material == "MeshStandardMaterial")
        return {"meshphysical"};
    const std::string name = lowercase(material.substr(0, material.size() - std::string_view("Material").size()));
    return {name, name.substr(4)};
}

void addDefaults(Uniforms& uniforms, const std::string& material, const ThreePackage& three) {
    const std::vector<double> identity{1, 0, 0, 0, 1, 0, 0, 0, 1};
    // Phong's is 0x111111, which is decoded from r152 on. Physical materials were half rough and half metal until r111.
    const double specular = three.revision >= 152 ? 0.005605 : 17.0 / 255;
    const bool isOld = three.revision < 112;
    const std::map<std::string, std::vector<double>> defaults{{"diffuse", {1, 1, 1}},
                                                              {"opacity", {1}},
                                                              {"emissive", {0, 0, 0}},
                                                              {"specular", std::vector(3, specular)},
                                                              {"shininess", {30}},
                                                              {"roughness", {isOld ? 0.5 : 1}},
                                                              {"metalness", {isOld ? 0.5 : 0}},
                                                              {"ior", {1.5}},
                                                              {"specularIntensity", {1}},
                                                              {"specularColor", {1, 1, 1}},
                                                              {"reflectivity", {0.5}},
                                                              {"clearCoat", {0}},
                                                              {"clearCoatRoughness", {0}},
                                                              {"normalScale", {1, 1}},
                                                              {"bumpScale", {1}},
                                                              {"displacementScale", {1}},
                                                              {"displacementBias", {0}},
                                                              {"aoMapIntensity", {1}},
                                                              {"lightMapIntensity", {1}},
                                                              {"uvTransform", identity},
                                                              {"uv2Transform", identity}};
    for (const auto& [name, numbers] : defaults)
        uniforms.try_emplace(name, Uniform{.numbers = numbers});
    for (const std::string& name : keysOf(uniforms)) {
        if (name == "map" || name.ends_with("Map"))
            uniforms.try_emplace(name + "Transform", Uniform{.numbers = identity});
    }
    if (material != "MeshStandardMaterial" && material != "MeshPhysicalMaterial")
        return;
    if (auto table = three.reflectanceTable())
        uniforms.try_emplace("dfgLUT", std::move(*table));
}

void addMapDefines(const Pass& pass, const ThreePackage& three, Defines& defines) {
    const auto define = [&](const std::string& name, const std::string& value = "") {
        defines.try_emplace(name, Define{value, pass.place});
    };
    for (const char* map :
         {"map", "alphaMap", "aoMap", "lightMap", "emissiveMap", "bumpMap", "normalMap", "displacementMap",
          "specularMap", "roughnessMap", "metalnessMap", "gradientMap", "matcap"}) {
        const auto given = pass.uniforms.find(map);
        if (given == pass.uniforms.end())
            continue;
        const std::string name = uppercase(map);
        define("USE_" + name);
        if (three.revision >= 151)
            define(name + "_UV", "uv");
        else if (name != "GRADIENTMAP" && name != "MATCAP")
            define("USE_UV");
        // Older versions decode in the shader what the sampler decodes here.
        if (three.revision < 137)
            define(fmt::format("{}TexelToLinear(texel)", map), "(texel)");
        if (name == "NORMALMAP")
            define(three.revision >= 151 ? "USE_NORMALMAP_TANGENTSPACE" : "TANGENTSPACE_NORMALMAP");
    }
    if (const auto cutoff = pass.uniforms.find("alphaTest"); cutoff != pass.uniforms.end()) {
        if (three.revision >= 132)
            define("USE_ALPHATEST");
        else if (!cutoff->second.numbers.empty())
            define("ALPHATEST", fmt::format("{:f}", cutoff->second.numbers.front()));
    }
}

} // namespace

void loadStockMaterial(Pass& pass, const std::string& material, const ThreePackage& three, Defines& defines) {
    if (three.folder.empty())
        throw Error(pass.place, "{} comes from your copy of three: set `include` to the folder of the three package",
                    material);
    for (const std::string& name : shadersOf(material)) {
        auto vertex = three.stock(name, true);
        if (!vertex)
            continue;
        pass.vertex = std::move(*vertex);
        pass.fragment = three.stock(name, false).value_or(Source());
        if (name == "meshphong" && material == "MeshToonMaterial")
            defines.try_emplace("TOON", Define{"", pass.place});
        if (material == "MeshStandardMaterial")
            defines.try_emplace("STANDARD", Define{"", pass.place});
        if (material == "MeshPhysicalMaterial")
            defines.try_emplace("PHYSICAL", Define{"", pass.place});
        // A material's property is `color`, and its uniform `diffuse`.
        if (auto colour = pass.uniforms.extract("color"))
            pass.uniforms.try_emplace("diffuse", std::move(colour.mapped()));
        addMapDefines(pass, three, defines);
        addDefaults(pass.uniforms, material, three);
        return;
    }
    throw Error(pass.place, "this version of three has no {}", material);
}

} // namespace toon
