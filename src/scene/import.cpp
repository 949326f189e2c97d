#include "scene/import.h"

#include "base/file_access.h"
#include "base/limits.h"
#include "base/text.h"
#include "scene/assimp.h"
#include "scene/normals.h"

#include <assimp/postprocess.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <fstream>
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
    // Exporters write zeros for normals that they do not have.
    if (std::ranges::count(mesh.normals, glm::vec3(0)) > std::ssize(mesh.normals) / 100)
        mesh.normals.clear();
    std::ranges::replace(mesh.normals, glm::vec3(0), glm::vec3(0, 1, 0));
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

/// Exporters write the path that a texture had on the artist's machine, in whatever letter case.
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

MeshPart materialOf(const aiScene& scene, const aiMesh& source, const fs::path& file) {
    MeshPart part;
    if (source.mMaterialIndex >= scene.mNumMaterials)
        return part;
    const aiMaterial& material = *scene.mMaterials[source.mMaterialIndex];
    if (const auto colour = assimp::diffuseColour(material))
        part.baseColor = {colour->r, colour->g, colour->b, colour->a};
    auto name = assimp::texturePath(material, aiTextureType_BASE_COLOR);
    if (!name)
        name = assimp::texturePath(material, aiTextureType_DIFFUSE);
    if (!name)
        return part;
    part.textureFile = findTexture(file.parent_path(), name->C_Str());
    // A height of 0 marks an image file, whose size is then the width.
    if (const aiTexture* texture = scene.GetEmbeddedTexture(name->C_Str()); texture != nullptr && texture->mHeight == 0)
        part.embeddedTexture.assign(reinterpret_cast<const char*>(texture->pcData), texture->mWidth);
    return part;
}

void append(Mesh& whole, Mesh piece, MeshPart part) {
    part.firstIndex = whole.indices.size();
    part.indexCount = piece.indices.size();
    if (whole.parts.empty()) {
        whole = std::move(piece);
        whole.parts.push_back(std::move(part));
        return;
    }
    if (!whole.colors.empty() || !piece.colors.empty()) {
        whole.colors.resize(whole.positions.size(), glm::vec4(1));
        piece.colors.resize(piece.positions.size(), glm::vec4(1));
    }
    if (whole.tangents.empty() != piece.tangents.empty()) {
        Mesh& lacking = whole.tangents.empty() ? whole : piece;
        lacking.tangents = computeTangents(lacking);
    }
    for (std::uint32_t& index : piece.indices)
        index += std::uint32_t(whole.positions.size());
    const auto extend = [&](auto member) {
        (whole.*member).insert((whole.*member).end(), (piece.*member).begin(), (piece.*member).end());
    };
    extend(&Mesh::positions);
    extend(&Mesh::normals);
    extend(&Mesh::uvs);
    extend(&Mesh::colors);
    extend(&Mesh::tangents);
    extend(&Mesh::indices);
    MeshPart& last = whole.parts.back();
    if (last.textureFile == part.textureFile && last.baseColor == part.baseColor)
        last.indexCount += part.indexCount;
    else
        whole.parts.push_back(std::move(part));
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
    if (triangles > limits::triangles)
        throw Error({file}, "the mesh has {} triangles; the limit is {}", grouped(triangles),
                    grouped(limits::triangles));
    return instances;
}

void checkFile(const fs::path& file) {
    requireExists(file, {});
    if (fs::file_size(file) > limits::meshFileBytes)
        throw Error({file}, "the file is larger than the limit of {} bytes", grouped(limits::meshFileBytes));
    std::string start(64, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    refuseLfsPointer(start, file);
}

/// Assimp's copy, which is several times the size of ours, is gone when this returns.
std::vector<std::pair<Mesh, MeshPart>> readPieces(const fs::path& file, bool isIndexed) {
    // Most importers give each corner a vertex of its own, which would triple the vertex cost that is timed.
    const auto scene =
        assimp::read(file, aiProcess_Triangulate | (isIndexed ? 0U : unsigned{aiProcess_JoinIdenticalVertices}));
    NodesByName nodes;
    std::vector<std::pair<Mesh, MeshPart>> pieces;
    for (const auto& [node, source] : instancesOf(*scene, file, nodes)) {
        Mesh piece = trianglesOf(*source, file);
        if (piece.indices.empty())
            continue;
        if (source->HasBones())
            poseAtRest(piece, *source, *node, nodes);
        else
            transformMesh(piece, worldMatrix(node));
        pieces.emplace_back(std::move(piece), materialOf(*scene, *source, file));
    }
    return pieces;
}

} // namespace

Mesh importMesh(const fs::path& file) {
    checkFile(file);
    const std::string extension = lowercase(file.extension().string());
    const bool isGltf = extension == ".gltf" || extension == ".glb" || extension == ".vrm";
    Mesh whole;
    for (auto& [piece, part] : readPieces(file, isGltf || extension == ".ply")) {
        // glTF prescribes flat shading where normals are missing. STL's only repeat the winding, and often wrongly.
        if (piece.normals.empty() || extension == ".stl")
            computeNormals(piece, isGltf || extension == ".stl" ? 0.1F : 60);
        append(whole, std::move(piece), std::move(part));
    }
    if (whole.indices.empty() || !std::isnormal(boundingSphere(whole).w))
        throw Error({file}, "the file holds no triangles");
    return whole;
}

} // namespace toon
