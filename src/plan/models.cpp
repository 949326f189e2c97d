#include "plan/models.h"

#include "base/file_access.h"
#include "scene/import.h"
#include "scene/normals.h"
#include "scene/standard_meshes.h"

namespace toon::plan {
namespace {

template <typename T>
Buffer::Bytes owning(std::vector<T> values) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
    return {bytesOf(*owner), owner};
}

Buffer::Bytes attributeOf(const std::shared_ptr<const Mesh>& mesh, Attribute attribute) {
    const auto stored = [&](const auto& values) { return Buffer::Bytes{bytesOf(values), mesh}; };
    switch (attribute) {
    case Attribute::Position: return stored(mesh->positions);
    case Attribute::Normal: return stored(mesh->normals);
    case Attribute::Uv: return stored(mesh->uvs);
    case Attribute::Color:
        return mesh->colors.empty() ? owning(std::vector(mesh->positions.size(), glm::vec4(1))) : stored(mesh->colors);
    case Attribute::Tangent: return mesh->tangents.empty() ? owning(computeTangents(*mesh)) : stored(mesh->tangents);
    case Attribute::WeldedNormal: return owning(weldedNormals(*mesh));
    default:
        std::vector<glm::vec2> flipped = mesh->uvs;
        for (glm::vec2& uv : flipped)
            uv.y = 1 - uv.y;
        return owning(std::move(flipped));
    }
}

std::size_t weightOf(const Model& model) {
    return model.mesh->positions.size() * 64 + model.mesh->indices.size() * 4;
}

} // namespace

Model::Model(Mesh source)
    : mesh(std::make_shared<const Mesh>(std::move(source))),
      bounds(boundingSphere(*mesh)), indices{digestOf(bytesOf(mesh->indices)), [mesh = mesh] {
                                                 return Buffer::Bytes{bytesOf(mesh->indices), mesh};
                                             }} {
    const Digest positions = digestOf(bytesOf(mesh->positions));
    const Digest normals = digestOf(bytesOf(mesh->normals));
    const Digest uvs = digestOf(bytesOf(mesh->uvs));
    // What is computed goes by what it is computed from.
    const auto madeOf = [](Attribute attribute, const auto&... parts) {
        return Hasher().add(attribute, parts...).digest();
    };
    digests = {positions,
               normals,
               uvs,
               madeOf(Attribute::Color, digestOf(bytesOf(mesh->colors)), mesh->positions.size()),
               madeOf(Attribute::Tangent, digestOf(bytesOf(mesh->tangents)), positions, normals, uvs, indices.digest),
               madeOf(Attribute::WeldedNormal, positions, normals, indices.digest),
               madeOf(Attribute::UvFromTop, uvs)};
}

VertexInput Model::input(Attribute attribute) const {
    constexpr std::array<int, attributeCount> components{3, 3, 2, 4, 4, 3, 2};
    const auto index = std::size_t(attribute);
    return {{digests[index], [mesh = mesh, attribute] { return attributeOf(mesh, attribute); }}, components[index]};
}

Mesh loadMesh(const MeshSpec& spec, bool fit) {
    Mesh mesh = spec.file.empty() ? standardMesh(spec.standard) : importMesh(spec.file);
    if (fit && !spec.file.empty())
        fitToUnitSphere(mesh);
    transformMesh(mesh, spec.transform.matrix());
    return mesh;
}

std::shared_ptr<const Model> Models::get(const MeshSpec& spec, bool fit) {
    const fs::path folder = spec.file.parent_path();
    const auto& [translate, rotate, scale] = spec.transform;
    const Digest key = Hasher()
                           .add(spec.file.empty() ? spec.standard : fileStamp(spec.file),
                                spec.file.extension().native(), fit, bytesOf(std::array{translate, rotate, scale}))
                           .digest();
    const auto load = [&] {
        const FileLog log;
        Model model(loadMesh(spec, fit));
        for (const std::string& file : std::set(log.files))
            model.stamps[fs::path(file).lexically_relative(folder)] = fileStamp(file);
        return model;
    };
    auto model = cache.get(key, load, weightOf);
    if (std::ranges::all_of(model->stamps,
                            [&](const auto& file) { return fileStamp(folder / file.first) == file.second; }))
        return model;
    cache.forget(key);
    return cache.get(key, load, weightOf);
}

std::shared_ptr<const Model> Models::fullscreen() {
    static const auto triangle = std::make_shared<const Model>(Mesh{.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}},
                                                                    .normals = std::vector(3, glm::vec3(0, 0, 1)),
                                                                    .uvs = {{0, 0}, {2, 0}, {0, 2}},
                                                                    .indices = {0, 1, 2},
                                                                    .parts = {{.indexCount = 3}}});
    return triangle;
}

} // namespace toon::plan
