#include "image/codec.h"
#include "support/drawing.h"
#include "support/gltf.h"

#include <glm/gtc/color_space.hpp>

namespace toon {
namespace {

class Materials : public Drawing {
protected:
    Materials() {
        Image quarters(2, 2, {255, 0, 0, 255});
        quarters.at(1, 0) = {0, 255, 0, 255};
        quarters.at(0, 1) = {0, 0, 255, 255};
        quarters.at(1, 1) = {128, 128, 128, 0};
        write("quarters.png", encodePng(quarters));
        write("map.frag", "uniform sampler2D map; in vec2 uv; out vec4 c; void main() { c = texture(map, uv); }");
        write("tint.frag", "uniform vec4 tint; out vec4 c; void main() { c = tint; }");
        file.set(
            "",
            R"({"images": [{"uri": "quarters.png"}], "samplers": [{"magFilter": 9728, "minFilter": 9728}], "textures": [{"source": 0, "sampler": 0}]})");
    }

    Image shown(const std::string& keys) {
        return draw(variant("fit = false\n" + keys, file.write(fmt::format("a{}.gltf", ++files))));
    }
    Pixel topLeft(const std::string& keys) { return shown(keys).at(12, 12); }

    /// A second square in front of the first, though it comes first in the file's nodes.
    void addFrontSquare(const std::string& material) {
        file.set("/materials/1", material);
        file.set("/meshes/1",
                 R"({"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 1}]})");
        file.set("/nodes", R"([{"mesh": 1, "translation": [0, 0, 0.2]}, {"mesh": 0}])");
        file.set("/scenes/0/nodes", "[0, 1]");
    }

    void expectLinear(const std::string& keys, const glm::dvec3& linear) {
        const Pixel pixel = topLeft("extends = 'builtin:vrm'\ncamera = { position = [0, 0, 50], fov = 2.5 }\n" + keys);
        for (int i = 0; i < 3; ++i)
            EXPECT_NEAR(pixel[std::size_t(i)], 255 * glm::convertLinearToSRGB(linear)[i], 1.5) << keys;
    }

    Gltf file;
    int files = 0;
    static constexpr Pixel red{255, 0, 0, 255};
    static constexpr Pixel green{0, 255, 0, 255};
    static constexpr Pixel blue{0, 0, 255, 255};
    static constexpr Pixel black{0, 0, 0, 255};
};

TEST_F(Materials, TheBaseColourFollowsFactorSamplerTransformAndUvSet) {
    const std::string keys = "fragment = 'map.frag'\nuniforms.map.mesh = 'baseColor'";
    file.set("/materials/0/pbrMetallicRoughness", R"({"baseColorFactor": [0.2, 1, 1, 1]})");
    EXPECT_EQ(topLeft(keys), (Pixel{124, 255, 255, 255}));
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture", R"({"index": 0})");
    EXPECT_EQ(topLeft(keys), (Pixel{124, 0, 0, 255}));
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
             R"({"offset": [0, 1.5]})");
    EXPECT_EQ(topLeft(keys), blue);
    file.set("/meshes/0/primitives/0/attributes/TEXCOORD_1", std::to_string(file.add("VEC2", std::vector(8, 0.75F))));
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "1");
    EXPECT_EQ(topLeft(keys), green);
}

TEST_F(Materials, EachTextureKeepsItsOwnTransformAndColourSpace) {
    file.set("/materials/0", R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.5]}}},
        "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.5]}}}})");
    write("a.frag", "uniform sampler2D a, b, d; in vec2 uv; out vec4 c; void main() { c = vec4(texture(a, uv).r, "
                    "texture(b, uv).g, texture(d, uv).b, 1); }");
    EXPECT_EQ(topLeft("fragment = 'a.frag'\nuniforms = { a.material = 'baseColorTexture', b.material = "
                      "'emissiveTexture', d.material = 'occlusionTexture' }"),
              (Pixel{255, 55, 128, 255}));
}

TEST_F(Materials, AMissingKeyTakesItsDefaultOrIsNamed) {
    const std::string keys = "fragment = 'tint.frag'\nuniforms.tint = { material = ";
    EXPECT_EQ(topLeft(keys + "'VRMC_materials_mtoon.shadeColorFactor', default = [0, 1, 0] }"), green);
    EXPECT_THAT(errorOf([&] { topLeft(keys + "'baseColourFactor' }"); }), HasSubstr("did you mean 'baseColorFactor'?"));
    EXPECT_THAT(errorOf([&] { topLeft(keys + "'baseColorFactor' }\nmaterials.'Face*'.cull = 'none'"); }),
                testing::AllOf(testing::StartsWith("suite.toml:7: "), HasSubstr("'Face*'"), HasSubstr("Paint")));
}

TEST_F(Materials, SidesFollowTheFileUnlessTheVariantSays) {
    const std::string keys = "fragment = 'tint.frag'\nuniforms.tint = '#F00'\n";
    file.set("/nodes/0/scale", "[-1, 1, 1]");
    EXPECT_EQ(topLeft(keys), red);
    EXPECT_EQ(topLeft(keys + "model.rotate = [0, 180, 0]"), black);
    file.set("/materials/0/doubleSided", "true");
    EXPECT_EQ(topLeft(keys + "model.rotate = [0, 180, 0]"), red);
    EXPECT_EQ(topLeft(keys + "model.rotate = [0, 180, 0]\ncull = 'back'"), black);
}

TEST_F(Materials, BlendedPartsComeLastAndEachPartTakesItsOwnState) {
    addFrontSquare(R"({"name": "Glass", "alphaMode": "BLEND"})");
    const std::string keys =
        "fragment = 'tint.frag'\nuniforms.tint = '#F00'\nmaterials.'Gl*'.uniforms.tint = [0, 0, 1, 0.2]\n";
    EXPECT_EQ(topLeft(keys), (Pixel{204, 0, 51, 255}));
    EXPECT_EQ(topLeft(keys + "materials.Glass.color_mask = 'b'"), (Pixel{255, 0, 51, 255}));
    EXPECT_EQ(topLeft(keys + "only = { alpha = 'opaque' }"), red);
    EXPECT_EQ(topLeft(keys + "materials.Paint.stencil = { ref = 3, pass = 'replace' }\nmaterials.Glass.stencil = { ref "
                             "= 3, test = 'not_equal' }"),
              red);
    file.set("/nodes/0/translation", "[0, 0, 0]");
    EXPECT_NE(topLeft(keys), red);
    EXPECT_EQ(topLeft(keys + "materials.Glass.depth_bias.constant = 8"), red);
}

TEST_F(Materials, MToonFollowsItsSpecification) {
    const auto mtoon = [&](const char* text) { file.set("/materials/0/extensions/VRMC_materials_mtoon", text); };
    file.set("/materials/0/pbrMetallicRoughness", R"({"baseColorFactor": [0.8, 0.4, 0.2, 1]})");
    const std::string side = "light.direction = [0.8, 0, 0.6]\n";
    expectLinear(side, 0.6 * glm::dvec3(0.8, 0.4, 0.2));
    file.set("/materials/0/extensions/KHR_materials_unlit", "{}");
    expectLinear(side, {0.8, 0.4, 0.2});

    // Lit by (0.6 - 0.85 + 0.5) / 1.
    mtoon(R"({"shadeColorFactor": [0, 0, 0.2], "shadingShiftFactor": -0.85, "shadingToonyFactor": 0.5})");
    expectLinear(side, {0.2, 0.1, 0.2});
    expectLinear(side + "light.ambient = [0.5, 0, 0]\nlights = [{ type = 'directional', direction = [0, 0, -1] }]",
                 {0.6, 0.1, 0.4});
    expectLinear(side + "passes = [{ name = 'alone' }]", {0.2, 0.1, 0.2});
    mtoon(R"({"shadingShiftTexture": {"index": 0, "scale": 0.25}})");
    expectLinear(side, {0.4, 0.2, 0.2});
    mtoon(
        R"({"parametricRimColorFactor": [0, 1, 0], "parametricRimLiftFactor": 0.5, "parametricRimFresnelPowerFactor": 2})");
    expectLinear(side, {0.4, 0.45, 0.2});
    file.set("/materials/0", R"({"emissiveFactor": [0.1, 0.1, 0], "emissiveTexture": {"index": 0}})");
    expectLinear(side + "light.color = [0, 0.5, 0]", {0.1, 0.225, 0});
    mtoon(R"({"uvAnimationScrollXSpeedFactor": 0.25, "parametricRimColorFactor": [0, 0, 0]})");
    expectLinear(side + "time = 2", {0.2, 0.2, 0.2});
}

TEST_F(Materials, MToonMasksAndOrdersByItsQueue) {
    const char* layer = R"({{"alphaMode": "BLEND", "pbrMetallicRoughness": {{"baseColorFactor": {}}},
        "extensions": {{"VRMC_materials_mtoon": {{"renderQueueOffsetNumber": {}}}}}}})";
    addFrontSquare(fmt::format(fmt::runtime(layer), "[0, 1, 0, 1]", 0));
    for (const auto& [queue, colour] : {std::pair(0, green), {1, red}}) {
        file.set("/materials/0", fmt::format(fmt::runtime(layer), "[1, 0, 0, 1]", queue));
        EXPECT_EQ(topLeft("extends = 'builtin:vrm'\nlight.direction = [0, 0, 1]"), colour);
    }
    file.set("/materials/1", R"({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
    EXPECT_EQ(shown("extends = 'builtin:vrm'\nlight.direction = [0, 0, 1]").at(20, 20), red);
}

TEST_F(Materials, AVrm0IsConverted) {
    file.set("/extensions/VRM/materialProperties/0",
             R"({"shader": "VRM/MToon", "floatProperties": {"_ShadeToony": 1, "_ShadeShift": 0.7},
        "vectorProperties": {"_Color": [1, 0.5, 0, 1], "_ShadeColor": [0, 0, 0.5, 1]}})");
    expectLinear("light.direction = [0.8, 0, 0.6]", {0, 0, 0.216});
    expectLinear("light.direction = [0.6, 0, 0.8]", {1, 0.216, 0});
}

TEST_F(Materials, LampsFadeAndAShadowFalls) {
    write("a.frag", "#include <toonbench/lights.glsl>\nin vec3 worldPosition; out vec4 c;\n"
                    "void main() { c = vec4(lightAt(1, vec3(0)).color.r, lightAt(2, vec3(0)).color.r, "
                    "shadowAt(worldPosition, vec3(0, 0, 1)), 1); }");
    const std::string keys = "fragment = 'a.frag'\nlights = [{ type = 'point', position = [0, 0, 2], range = 4 }, { "
                             "type = 'spot', angle = 30, position = [0, 0, 1], target = ";
    EXPECT_EQ(topLeft(keys + "[0.5, 0, 0] }]"), (Pixel{56, 255, 255, 255}));
    EXPECT_EQ(topLeft(keys + "[0.6, 0, 0] }]")[1], 0);
    addFrontSquare(R"({"doubleSided": true})");
    file.set("/nodes/0", R"({"translation": [-1.1, 0, 1], "scale": [0.3, 1, 1]})");
    const Image image = shown(keys + "[0, 0, 0] }]\nlight = { direction = [-0.8, 0, 1], shadow.bias = -0.001 }");
    EXPECT_EQ(image.at(12, 16)[2], 0);
    EXPECT_EQ(image.at(22, 16)[2], 255);
}

TEST_F(Materials, AShaderThatKnowsNoSkinsGetsThePosedMesh) {
    write("a.vert", "in vec3 position; uniform mat4 viewProjectionMatrix; void main() { gl_Position = "
                    "viewProjectionMatrix * vec4(position, 1); }");
    const std::string keys = "size = [128, 128]\nfragment = 'tint.frag'\nuniforms.tint = '#F00'\nmeshes = [{ mesh = "
                             "'figure', animation = 'Walk' }]\n";
    const Image bent = draw(variant(keys + "time = 0.4"));
    EXPECT_TRUE(compareImages(bent, draw(variant(keys + "time = 0.4\nvertex = 'a.vert'"))).same);
    EXPECT_FALSE(compareImages(bent, draw(variant(keys + "time = 0.1"))).same);
    const auto bendsOnTheGpu = [&](const std::string& more) {
        return planner.plan(variant(keys + more)).passes[0].draws[0].own.contains("jointRows");
    };
    EXPECT_TRUE(bendsOnTheGpu(""));
    EXPECT_FALSE(bendsOnTheGpu("vertex = 'a.vert'"));
}

} // namespace
} // namespace toon
