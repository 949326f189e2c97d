#include "scene/import.h"
#include "scene/pose.h"
#include "support/gltf.h"
#include "support/project.h"

#include <glm/glm.hpp>

namespace toon {
namespace {

class GltfFile : public Project {
protected:
    Posed posed(const Posing& posing = {}, double seconds = 0, bool fits = false) {
        return pose(importModel(file.write()), "a.gltf", posing, seconds, fits, {});
    }

    /// Where the square's third corner, (1, 1, 0), has gone.
    std::string corner(const Posing& posing = {}, double seconds = 0, bool fits = false) {
        const Mesh mesh = posed(posing, seconds, fits).mesh;
        const auto at = std::ranges::find(mesh.uvs, glm::vec2(1, 1)) - mesh.uvs.begin();
        const glm::vec3 rounded = glm::round(mesh.positions.at(std::size_t(at)) * 1000.F) / 1000.F + 0.F;
        return fmt::format("{} {} {}", rounded.x, rounded.y, rounded.z);
    }

    void animate(const char* path, const char* interpolation, const char* type, const std::vector<float>& values,
                 int node = 0) {
        const int times = file.add<float>("SCALAR", {0, 2});
        file.set(
            "/animations/0",
            fmt::format(R"({{"name": "Move", "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}],
            "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                        node, path, times, file.add(type, values), interpolation));
    }

    Gltf file;
};

TEST_F(GltfFile, ReadsNormalisedStridedAndSparseAccessors) {
    const int shorts = file.add<std::int16_t>(
        "VEC4", {-32767, -32767, 0, 9, 32767, -32767, 0, 9, 32767, 32767, -32768, 9, -32767, 32767, 0, 9}, 5122);
    file.set("/accessors/2", R"({"type": "VEC3", "normalized": true})");
    file.set("/bufferViews/2", R"({"byteStride": 8})");
    file.set("/meshes/0/primitives/0/attributes/POSITION", std::to_string(shorts));
    EXPECT_EQ(corner(), "1 1 -1");
    file.add<std::uint8_t>("SCALAR", {2}, 5121);
    file.add<std::int16_t>("VEC3", {0, 32767, 32767}, 5122);
    file.set("/accessors/2/sparse",
             R"({"count": 1, "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}})");
    EXPECT_EQ(corner(), "0 1 1");
}

TEST_F(GltfFile, ThreeColourComponentsAreOpaque) {
    file.set("/meshes/0/primitives/0/attributes/COLOR_0", std::to_string(file.add("VEC3", std::vector(12, 0.5F))));
    EXPECT_THAT(posed().mesh.colors, testing::Each(glm::vec4(0.5, 0.5, 0.5, 1)));
}

TEST_F(GltfFile, PlaysEachInterpolationAndLoops) {
    animate("translation", "LINEAR", "VEC3", {0, 0, 0, 0, 0, 4});
    EXPECT_EQ(corner({"Move"}, 0.5), "1 1 1");
    EXPECT_EQ(corner({"Move"}, 4.5), "1 1 1");
    EXPECT_EQ(corner({"Move"}, 0.5, true), "0.707 0.707 0.707");
    animate("translation", "STEP", "VEC3", {0, 0, 3, 0, 0, 4});
    EXPECT_EQ(corner({"Move"}, 1.9), "1 1 3");
    // Half way a spline is at (a + b) / 2 + duration * (tangent out - tangent in) / 8.
    animate("translation", "CUBICSPLINE", "VEC3", {9, 9, 9, 0, 0, 0, 0, 0, 6, 0, 0, 2, 0, 0, 4, 9, 9, 9});
    EXPECT_EQ(corner({"Move"}, 1), "1 1 3");
    // A quarter of 120 degrees, by the short way though the quaternion has the other sign.
    animate("rotation", "LINEAR", "VEC4", {0, 0, 0, 1, 0, -0.8660254F, 0, -0.5F});
    EXPECT_EQ(corner({"Move"}, 0.5), "0.866 1 -0.5");
    EXPECT_THAT(errorOf([&] { corner({"Mve"}); }), HasSubstr("did you mean 'Move'?"));
}

TEST_F(GltfFile, MorphsTakeTheMeshsTheClipsOrTheSuitesWeight) {
    const int offsets = file.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0});
    file.set("/meshes/0/primitives/0/targets", fmt::format(R"([{{"POSITION": {}}}])", offsets));
    file.set("/meshes/0", R"({"weights": [0.25], "extras": {"targetNames": ["smile"]}})");
    animate("weights", "LINEAR", "SCALAR", {0, 1});
    EXPECT_EQ(corner(), "1 1 0.5");
    EXPECT_EQ(corner({"Move"}, 1), "1 1 1");
    EXPECT_EQ(corner({.clip = "Move", .morphs = {{"smile", 1}}}, 1), "1 1 2");
    file.set("/extensions/VRMC_vrm/expressions/preset",
             R"({"blink": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 0.5}]},
        "happy": {"isBinary": true, "overrideBlink": "block"}})");
    file.set("/meshes/0/weights", "[0]");
    EXPECT_EQ(corner({.expressions = {{"blink", 0.8}, {"happy", 0.4}}}), "1 1 0.8");
    EXPECT_EQ(corner({.expressions = {{"blink", 0.8}, {"happy", 0.6}}}), "1 1 0");
}

TEST_F(GltfFile, ASkinGoesByItsJointsIndicesAndNotByItsNodeOrTheirNames) {
    file.set(
        "/nodes",
        R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"name": "Bone"}, {"name": "Bone", "translation": [0, 3, 0]}])");
    file.set("/scenes/0/nodes", "[0, 1, 2]");
    const int binds = file.add<float>(
        "MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1});
    file.set("/skins/0", fmt::format(R"({{"joints": [1, 2], "inverseBindMatrices": {}}})", binds));
    file.set("/meshes/0/primitives/0/attributes/JOINTS_0",
             std::to_string(file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}, 5121)));
    file.set("/meshes/0/primitives/0/attributes/WEIGHTS_0",
             std::to_string(file.add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0, 1, 0, 0, 0})));
    animate("translation", "LINEAR", "VEC3", {0, 3, 0, 0, 3, 8}, 2);
    EXPECT_EQ(corner(), "1 1 0");
    EXPECT_EQ(corner({"Move"}, 1), "1 1 1");
}

TEST_F(GltfFile, DrawsInstancesAndHidesNodes) {
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
             std::to_string(file.add<float>("VEC3", {0, 0, 1, 0, 0, 2, 0, 0, 3})));
    file.set("/nodes/1", R"({"name": "Round Shield", "mesh": 0})");
    file.set("/scenes/0/nodes", "[0, 1]");
    EXPECT_EQ(posed().mesh.indices.size(), 24U);
    EXPECT_EQ(posed({.hidden = {"*Shield"}}).mesh.indices.size(), 18U);
    EXPECT_THAT(errorOf([&] { posed({.hidden = {"Sword"}}); }), HasSubstr("Square, Round Shield"));
}

TEST_F(GltfFile, RefusesWhatItCannotReadByName) {
    const auto faultAfter = [&](const char* pointer, const char* text) {
        file = {};
        file.set(pointer, text);
        return errorOf([&] { posed(); });
    };
    EXPECT_THAT(faultAfter("/extensionsRequired", R"(["KHR_texture_basisu"])"),
                HasSubstr("requires the extension KHR_texture_basisu"));
    for (const auto& [pointer, text] : {std::pair("/accessors/0/count", "5"),
                                        {"/accessors/0/count", "4000000000"},
                                        {"/nodes/0/mesh", "7"},
                                        {"/nodes/0/children", "[0]"},
                                        {"/bufferViews/0/byteOffset", "4000"},
                                        {"/accessors/1/count", "2"}})
        EXPECT_THAT(faultAfter(pointer, text), testing::StartsWith("a.gltf: ")) << pointer;
}

TEST_F(GltfFile, DracoAndMeshoptGiveTheMeshThatWasPacked) {
    const fs::path models = "/usr/share/assimp/models/glTF2";
    const auto meshOf = [](const fs::path& path) { return pose(importModel(path), path, {}, 0, false, {}).mesh; };
    const Mesh plain = meshOf(models / "2CylinderEngine-glTF-Binary/2CylinderEngine.glb");
    ASSERT_EQ(runProcess({"gltfpack", "-cc", "-i", models / "2CylinderEngine-glTF-Binary/2CylinderEngine.glb", "-o",
                          "packed.glb"})
                  .status,
              0);
    for (const Mesh& packed : {meshOf(models / "draco/2CylinderEngine.gltf"), meshOf("packed.glb")}) {
        EXPECT_NEAR(double(packed.indices.size()) / double(plain.indices.size()), 1, 0.1);
        EXPECT_LT(glm::distance(boundingSphere(packed), boundingSphere(plain)), 1e-3 * boundingSphere(plain).w);
    }
}

} // namespace
} // namespace toon
