#include "scene/import.h"
#include "scene/normals.h"
#include "scene/pose.h"
#include "scene/standard_meshes.h"
#include "support/project.h"

#include <glm/glm.hpp>

namespace toon {
namespace {

MATCHER_P3(IsNear, x, y, z, "") {
    *result_listener << arg.x << " " << arg.y << " " << arg.z;
    return glm::distance(glm::vec3(arg), glm::vec3(x, y, z)) < 1e-4;
}

Mesh standardMesh(const std::string& name) {
    return pose(standardModel(name), name, {}, 0, false, {}).mesh;
}

Mesh importMesh(const std::string& file) {
    return pose(importModel(file), file, {}, 0, false, {}).mesh;
}

/// The share of triangles whose winding agrees with their normals.
double outwardShare(const Mesh& mesh) {
    double agreeing = 0;
    double all = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return mesh.positions[mesh.indices[i + corner]]; };
        const double side = glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), mesh.normals[mesh.indices[i]]);
        agreeing += std::max(side, 0.0);
        all += std::abs(side);
    }
    return agreeing / all;
}

TEST(StandardMeshes, FitTheUnitSphereAndFaceOutwards) {
    for (const std::string& name : standardMeshNames()) {
        const Mesh mesh = standardMesh(name);
        EXPECT_NEAR(boundingSphere(mesh).w, name == "figure" ? 0.97372 : 1, 1e-5) << name;
        EXPECT_GT(outwardShare(mesh), 0.999) << name;
        EXPECT_TRUE(std::ranges::all_of(mesh.normals, [](glm::vec3 n) { return std::abs(glm::length(n) - 1) < 1e-4; }))
            << name;
    }
    EXPECT_EQ(standardMesh("sphere").indices.size(), 32U * 32 * 6);
    EXPECT_EQ(standardMesh("dense").indices.size(), 500'000U * 3);
}

TEST(Normals, WeldedOnesMoveEachFaceOfACubeByOne) {
    const Mesh cube = standardMesh("cube");
    const std::vector<glm::vec3> welded = weldedNormals(cube);
    for (std::size_t i = 0; i < welded.size(); ++i) {
        EXPECT_NEAR(glm::dot(welded[i], cube.normals[i]), 1, 1e-4);
        EXPECT_NEAR(glm::length(welded[i]), std::sqrt(3), 1e-4);
    }
}

TEST(Normals, ComputedOnesAreSmoothOverSeamsAndSharpAtCreases) {
    for (const std::string name : {"torus", "cube"}) {
        const Mesh original = standardMesh(name);
        Mesh mesh = original;
        computeNormals(mesh, 60);
        for (std::size_t i = 0; i < mesh.indices.size(); ++i)
            ASSERT_GT(glm::dot(mesh.normals[mesh.indices[i]], original.normals[original.indices[i]]), 0.999) << name;
    }
}

using Import = Project;

TEST_F(Import, TriangulatesQuadsAndKeepsUvsAndColours) {
    write("a.obj", "v 0 0 0 1 0 0\nv 2 0 0 1 0 0\nv 2 1 0 1 0 0\nv 0 1 0 1 0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 "
                   "2/2 3/3 4/4\n");
    const Mesh mesh = importMesh("a.obj");
    EXPECT_EQ(mesh.indices.size(), 6U);
    EXPECT_THAT(mesh.normals, testing::Each(IsNear(0, 0, 1)));
    EXPECT_THAT(mesh.colors, testing::AllOf(testing::SizeIs(4), testing::Each(IsNear(1, 0, 0))));
    EXPECT_THAT(computeTangents(mesh), testing::Each(glm::vec4(1, 0, 0, 1)));
    for (std::size_t i = 0; i < mesh.uvs.size(); ++i)
        EXPECT_EQ(mesh.uvs[i], glm::vec2(mesh.positions[i].x / 2, mesh.positions[i].y));
}

TEST_F(Import, ReadsAnObjWithABomCrlfAndIndentedLinesLikeACleanOne) {
    write("Skin.png", "");
    write("a.mtl", "\xEF\xBB\xBFnewmtl skin\r\n\tmap_Kd C:\\art\\SKIN.PNG\r\n");
    write("a.OBJ", "\xEF\xBB\xBFv 0 0 0\r\nmtllib a.mtl\r\n  v 1 0 0\r\nv 0 1 0\r\nv 9 9 9\r\nv 8 7 9\r\nusemtl "
                   "skin\r\nf 1 2 3\r\n");
    const Mesh mesh = importMesh("a.OBJ");
    EXPECT_THAT(mesh.positions, testing::ElementsAre(IsNear(0, 0, 0), IsNear(1, 0, 0), IsNear(0, 1, 0)));
    EXPECT_EQ(importModel("a.OBJ").materials.back().textures.at("baseColorTexture").image->file, "Skin.png");
}

TEST_F(Import, ReadsAnObjWhoseLinesEndInCr) {
    write("a.obj", "v 0 0 0\rv 1,5 0 0\rv 0 1 0\rf 1 2 3\r");
    EXPECT_THAT(importMesh("a.obj").positions,
                testing::ElementsAre(IsNear(0, 0, 0), IsNear(1.5, 0, 0), IsNear(0, 1, 0)));
}

TEST_F(Import, AppliesNodeTransformsAndMirrorsAndTurnsGltfUvsOver) {
    const std::array<float, 15> data{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0};
    write("a.bin", {reinterpret_cast<const char*>(data.data()), sizeof data});
    write("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 0, 5], "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "buffers": [{"uri": "a.bin", "byteLength": 60}], "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}]})");
    const Mesh mesh = importMesh("a.gltf");
    ASSERT_EQ(mesh.indices.size(), 6U);
    EXPECT_THAT(mesh.positions, testing::Contains(IsNear(-2, 0, 5)));
    EXPECT_THAT(mesh.normals, testing::Each(IsNear(0, 0, 1)));
    EXPECT_EQ(mesh.uvs[0], glm::vec2(0, 0));
    EXPECT_EQ(mesh.uvs[2], glm::vec2(0, 1));
}

TEST_F(Import, ReadsPlyAndStlWithNoUsableNormals) {
    write("a.PLY",
          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
          "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    write("a.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
                   "0\nendloop\nendfacet\nendsolid a\n");
    for (const char* file : {"a.PLY", "a.stl"})
        EXPECT_THAT(importMesh(file).normals, testing::AllOf(testing::SizeIs(3), testing::Each(IsNear(0, 0, 1))))
            << file;
}

TEST_F(Import, NamesWhatIsWrong) {
    write("lines.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3\n");
    write("lfs.glb", "version https://git-lfs.github.com/spec/v1\n");
    write("bad.fbx", "this is no model of any kind, though it is long enough to be one");
    EXPECT_EQ(errorOf([] { importMesh("lines.obj"); }), "lines.obj: the file holds no triangles");
    EXPECT_THAT(errorOf([] { importMesh("lfs.glb"); }), HasSubstr("git lfs pull"));
    EXPECT_THAT(errorOf([] { importMesh("bad.fbx"); }), testing::StartsWith("bad.fbx: cannot read the mesh: "));
}

} // namespace
} // namespace toon
