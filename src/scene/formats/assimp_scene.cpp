#include "base/text.h"
#include "scene/formats/assimp.h"
#include "scene/formats/formats.h"
#include "scene/import.h"
#include "scene/normals.h"

#include <assimp/postprocess.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <span>

namespace toon {
namespace {

glm::vec3 toGlm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::dmat4 toGlm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

glm::dmat4 worldMatrix(const aiNode* node) {
    glm::dmat4 matrix(1);
    for (; node != nullptr; node = node->mParent)
        matrix = toGlm(node->mTransformation) * matrix;
    return matrix;
}

Mesh trianglesOf(const aiMesh& source, const fs::path& file) {
    Mesh mesh;
    mesh.positions.reserve(source.mNumVertices);
    mesh.uvs.resize(source.mNumVertices, glm::vec2(0));
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const glm::vec3 position = toGlm(source.mVertices[i]);
        if (!std::isfinite(position.x + position.y + position.z))
            throw Error({file}, "a vertex position is NaN or infinite");
        mesh.positions.push_back(position);
        if (source.HasNormals())
            mesh.normals.push_back(directionOf(toGlm(source.mNormals[i])));
        if (source.HasTextureCoords(0))
            mesh.uvs[i] = toGlm(source.mTextureCoords[0][i]);
        if (source.HasVertexColors(0))
            mesh.colors.push_back(glm::make_vec4(&source.mColors[0][i].r));
        if (source.HasTangentsAndBitangents() && source.HasNormals()) {
            const glm::vec3 tangent = directionOf(toGlm(source.mTangents[i]));
            const float side = glm::dot(glm::cross(mesh.normals[i], tangent), toGlm(source.mBitangents[i]));
            mesh.tangents.emplace_back(tangent, side < 0 ? -1 : 1);
        }
    }
    mesh.indices.reserve(std::size_t{3} * source.mNumFaces);
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3)
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= source.mNumVertices; }))
        throw Error({file}, "a face names a vertex that does not exist");
    mendNormals(mesh);
    return mesh;
}

using NodesByName = std::map<std::string_view, const aiNode*>;

/// A skinned mesh is placed by its bones, not by its node.
void poseAtRest(Mesh& mesh, const aiMesh& source, const aiNode& node, const NodesByName& nodes) {
    std::vector<glm::mat4> blend(mesh.positions.size(), glm::mat4(0));
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const auto joint = nodes.find(bone->mName.C_Str());
        const glm::mat4 matrix = worldMatrix(joint == nodes.end() ? &node : joint->second) * toGlm(bone->mOffsetMatrix);
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            blend.at(weight.mVertexId) += matrix * weight.mWeight;
    }
    const glm::mat4 unskinned = worldMatrix(&node);
    for (std::size_t i = 0; i < blend.size(); ++i) {
        const glm::mat4 matrix = blend[i][3][3] > 0 ? blend[i] / blend[i][3][3] : unskinned;
        mesh.positions[i] = matrix * glm::vec4(mesh.positions[i], 1);
        if (!mesh.normals.empty())
            mesh.normals[i] = directionOf(glm::transpose(glm::inverse(glm::mat3(matrix))) * mesh.normals[i]);
        if (!mesh.tangents.empty())
            mesh.tangents[i] = {directionOf(glm::mat3(matrix) * glm::vec3(mesh.tangents[i])), mesh.tangents[i].w};
    }
}

Material materialOf(const aiScene& scene, const aiMaterial& material, const fs::path& file) {
    const aiColor4D colour = assimp::diffuseColour(material).value_or(aiColor4D(1));
    auto path = assimp::texturePath(material, aiTextureType_BASE_COLOR);
    if (!path)
        path = assimp::texturePath(material, aiTextureType_DIFFUSE);
    std::optional<ImageFile> image;
    if (path) {
        image = {findTexture(file.parent_path(), path->C_Str())};
        // A height of 0 marks an image file, whose size is then the width.
        if (const aiTexture* own = scene.GetEmbeddedTexture(path->C_Str()); own != nullptr && own->mHeight == 0)
            image->digest = digestOf(image->embedded.assign(reinterpret_cast<const char*>(own->pcData), own->mWidth));
    }
    return plainMaterial(assimp::nameOf(material), {colour.r, colour.g, colour.b, colour.a}, image);
}

using Instance = std::pair<const aiNode*, const aiMesh*>;

std::vector<Instance> instancesOf(const aiScene& scene, const fs::path& file, NodesByName& nodes) {
    std::vector<Instance> instances;
    std::size_t triangles = 0;
    for (std::vector<const aiNode*> pending{scene.mRootNode}; !pending.empty();) {
        const aiNode* node = pending.back();
        pending.pop_back();
        nodes.emplace(node->mName.C_Str(), node);
        const std::span children(node->mChildren, node->mNumChildren);
        pending.insert(pending.end(), children.rbegin(), children.rend());
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            instances.emplace_back(node, scene.mMeshes[index]);
            triangles += scene.mMeshes[index]->mNumFaces;
        }
    }
    checkTriangles(triangles, file);
    return instances;
}

} // namespace

Model readWithAssimp(const fs::path& file) {
    const std::string extension = lowercase(file.extension().string());
    // Most importers give each corner a vertex of its own, which would triple the vertex cost that is timed.
    const auto scene = assimp::read(file, aiProcess_Triangulate |
                                              (extension == ".ply" ? 0U : unsigned{aiProcess_JoinIdenticalVertices}));
    Model model;
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials))
        model.materials.push_back(materialOf(*scene, *material, file));
    model.materials.push_back({.name = "default", .isAuthored = false});
    NodesByName nodes;
    for (const auto& [node, source] : instancesOf(*scene, file, nodes)) {
        Mesh piece = trianglesOf(*source, file);
        if (piece.indices.empty())
            continue;
        if (source->HasBones())
            poseAtRest(piece, *source, *node, nodes);
        else
            transformMesh(piece, worldMatrix(node));
        // STL's normals only repeat the winding, and often wrongly.
        if (piece.normals.empty() || extension == ".stl")
            computeNormals(piece, extension == ".stl" ? 0.1F : creaseDegrees);
        model.add(node->mName.C_Str(), std::move(piece), std::min(source->mMaterialIndex, scene->mNumMaterials));
    }
    return model;
}

} // namespace toon
