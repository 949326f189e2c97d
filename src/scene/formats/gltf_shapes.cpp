#include "base/text.h"
#include "scene/formats/gltf_parts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toon::gltf {
namespace {

/// What an element lacks of `Vector` comes from `rest`.
template <typename Vector>
std::vector<Vector> vectorsOf(const Elements<float>& elements, Vector rest = Vector(0)) {
    std::vector<Vector> vectors(elements.count(), rest);
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        for (int k = 0; k < std::min(Vector::length(), int(elements.components)); ++k)
            vectors[i][k] = elements.values[i * elements.components + std::size_t(k)];
    }
    return vectors;
}

/// glTF's v runs downwards. A morph's steps have no origin to move.
Elements<float> turnedOver(Elements<float> uvs, float origin = 1) {
    for (std::size_t i = 1; uvs.components == 2 && i < uvs.values.size(); i += 2)
        uvs.values[i] = origin - uvs.values[i];
    return uvs;
}

std::vector<std::uint32_t> trianglesOf(std::vector<std::uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        else
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    }
    return list;
}

/// Keeps the four strongest joints of each vertex, with weights that add up to 1.
void gatherJoints(Mesh& mesh) {
    std::vector<std::pair<Channel, Channel>> sets;
    for (int set = 0;; ++set) {
        auto joints = mesh.channels.extract(fmt::format("JOINTS_{}", set));
        auto weights = mesh.channels.extract(fmt::format("WEIGHTS_{}", set));
        if (!joints || !weights || joints.mapped().components != 4 || weights.mapped().components != 4)
            break;
        sets.emplace_back(std::move(joints.mapped()), std::move(weights.mapped()));
    }
    if (sets.empty())
        return;
    Channel& joints = mesh.channels[std::string(jointsChannel)] = {4};
    Channel& weights = mesh.channels[std::string(weightsChannel)] = {4};
    std::vector<std::pair<float, float>> pulls;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        pulls.clear();
        for (const auto& [setJoints, setWeights] : sets) {
            for (std::size_t k = 4 * vertex; k < 4 * vertex + 4; ++k)
                pulls.emplace_back(setWeights.values[k] > 0 ? setWeights.values[k] : 0, setJoints.values[k]);
        }
        if (sets.size() > 1)
            std::ranges::sort(pulls, std::greater());
        if (pulls[0].first + pulls[1].first + pulls[2].first + pulls[3].first == 0)
            pulls[0].first = 1;
        const float sum = pulls[0].first + pulls[1].first + pulls[2].first + pulls[3].first;
        for (const auto& [weight, joint] : std::span(pulls).first(4)) {
            joints.values.push_back(weight > 0 ? joint : 0);
            weights.values.push_back(weight / sum);
        }
    }
}

void addAttribute(Mesh& mesh, const std::string& name, Elements<float> elements) {
    if (name == "POSITION") {
        mesh.positions = vectorsOf<glm::vec3>(elements);
    } else if (name == "NORMAL") {
        mesh.normals = vectorsOf<glm::vec3>(elements);
        std::ranges::transform(mesh.normals, mesh.normals.begin(), directionOf);
    } else if (name == "TANGENT") {
        mesh.tangents = vectorsOf(elements, glm::vec4(1));
    } else if (name == "COLOR_0") {
        mesh.colors = vectorsOf(elements, glm::vec4(1));
    } else if (name == "TEXCOORD_0") {
        mesh.uvs = vectorsOf<glm::vec2>(turnedOver(std::move(elements)));
    } else if (elements.components <= 4) {
        elements = name.starts_with("TEXCOORD_") ? turnedOver(std::move(elements)) : std::move(elements);
        mesh.channels[uppercase(name)] = {elements.components, std::move(elements.values)};
    }
}

Morph readMorph(File& file, const std::map<std::string, int>& target, std::size_t vertices) {
    Morph morph;
    for (const auto& [name, accessor] : target) {
        const Elements<float> steps = file.read<float>(accessor);
        if (steps.count() != vertices)
            file.fail("accessor {} has {} elements for {} vertices", accessor, steps.count(), vertices);
        if (name == "POSITION" || name == "NORMAL" || name == "TANGENT")
            (name == "POSITION" ? morph.positions : (name == "NORMAL" ? morph.normals : morph.tangents)) =
                vectorsOf<glm::vec3>(steps);
        else if (name == "COLOR_0")
            morph.colors = vectorsOf<glm::vec4>(steps);
        else if (name == "TEXCOORD_0")
            morph.uvs = vectorsOf<glm::vec2>(turnedOver(steps, 0));
    }
    return morph;
}

Primitive readPrimitive(File& file, const tinygltf::Primitive& source, const std::string& meshName) {
    const bool isPacked = source.extensions.contains("KHR_draco_mesh_compression");
    Vertices vertices = isPacked ? decodeDraco(file, source) : Vertices();
    if (!isPacked && source.indices >= 0)
        vertices.indices = file.read<std::uint32_t>(source.indices).values;
    for (const auto& [name, accessor] : source.attributes) {
        if (!vertices.attributes.contains(name))
            vertices.attributes[name] = file.read<float>(accessor);
    }
    const std::size_t count = vertices.attributes.at("POSITION").count();
    Primitive primitive;
    Mesh& mesh = primitive.mesh;
    for (auto& [name, elements] : vertices.attributes) {
        if (elements.count() != count)
            file.fail("mesh '{}' has {} positions, but {} of {}", meshName, count, elements.count(), name);
        addAttribute(mesh, name, std::move(elements));
    }
    if (!std::ranges::all_of(mesh.positions,
                             [](const glm::vec3& each) { return std::isfinite(each.x + each.y + each.z); }))
        file.fail("a vertex position is NaN or infinite");
    mesh.uvs.resize(count, glm::vec2(0));
    mendNormals(mesh);
    if (mesh.normals.empty())
        mesh.tangents.clear();
    gatherJoints(mesh);

    if (!vertices.indices) {
        vertices.indices.emplace(count);
        std::iota(vertices.indices->begin(), vertices.indices->end(), 0);
    }
    mesh.indices = trianglesOf(std::move(*vertices.indices), isPacked ? TINYGLTF_MODE_TRIANGLES : source.mode);
    if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= count; }))
        file.fail("a face of mesh '{}' names a vertex that does not exist", meshName);
    for (const auto& target : source.targets)
        primitive.morphs.push_back(readMorph(file, target, count));
    return primitive;
}

} // namespace

std::uint64_t countTriangles(const File& file, const tinygltf::Primitive& primitive) {
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES ||
        primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
        return 0;
    const std::uint64_t corners = std::min<std::uint64_t>(
        file.at(file.json.accessors, primitive.indices >= 0 ? primitive.indices : positions->second, "accessor").count,
        UINT32_MAX);
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

Shape readShape(File& file, const tinygltf::Mesh& mesh, std::vector<Material>& materials) {
    Shape shape;
    std::vector<Data> names = Data(mesh.extras)["targetNames"].items();
    for (const tinygltf::Primitive& source : mesh.primitives) {
        // UniVRM long wrote the names into each primitive.
        names = names.empty() ? Data(source.extras)["targetNames"].items() : names;
        for (std::size_t i = shape.morphNames.size(); i < source.targets.size(); ++i)
            shape.morphNames.push_back(i < names.size() ? names[i].text() : std::to_string(i));
        if (countTriangles(file, source) == 0)
            continue;
        Primitive primitive = readPrimitive(file, source, mesh.name);
        primitive.material =
            source.material < 0 ? materials.size() - 1 : file.checked(file.json.materials, source.material, "material");
        if (const auto uvs = source.attributes.find("TEXCOORD_0");
            uvs != source.attributes.end() &&
            std::ranges::count(file.json.extensionsUsed, "KHR_mesh_quantization") > 0 &&
            file.at(file.json.accessors, uvs->second, "accessor").componentType != TINYGLTF_COMPONENT_TYPE_FLOAT)
            materials[primitive.material].hasPackedUvs = true;
        if (!primitive.mesh.indices.empty())
            shape.primitives.push_back(std::move(primitive));
    }
    return shape;
}

} // namespace toon::gltf
