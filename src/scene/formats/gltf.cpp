// The scene of a glTF: its nodes, skins and animations.
#include "base/limits.h"
#include "scene/formats/formats.h"
#include "scene/formats/gltf_parts.h"
#include "scene/import.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

namespace toon {
namespace gltf {
namespace {

/// What is given of each. The rest stays as it is.
template <typename Number>
Placement placementOf(std::span<const Number> translation, std::span<const Number> rotation,
                      std::span<const Number> scale) {
    Placement placement;
    if (translation.size() == 3)
        placement.translation = glm::make_vec3(translation.data());
    if (rotation.size() == 4)
        placement.rotation = glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2]));
    if (scale.size() == 3)
        placement.scale = glm::make_vec3(scale.data());
    return placement;
}

std::size_t countInstances(const File& file, const tinygltf::Node& node) {
    const Data attributes = Data(node.extensions, "EXT_mesh_gpu_instancing")["attributes"];
    const std::vector<std::string> names = attributes.keys();
    return names.empty() ? 0
                         : std::min(file.at(file.json.accessors, attributes[names.front()].index(), "accessor").count,
                                    limits::triangles + 1);
}

std::vector<glm::dmat4> readInstances(File& file, const tinygltf::Node& node) {
    const Data attributes = Data(node.extensions, "EXT_mesh_gpu_instancing")["attributes"];
    std::vector<glm::dmat4> instances(countInstances(file, node));
    const auto read = [&](const char* name) {
        Elements<float> elements = attributes[name] ? file.read<float>(attributes[name].index()) : Elements<float>();
        if (attributes[name] && elements.count() != instances.size())
            file.fail("the instances of node '{}' have attributes of different lengths", node.name);
        return elements;
    };
    const std::array all{read("TRANSLATION"), read("ROTATION"), read("SCALE")};
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const auto own = [&](const Elements<float>& each) {
            return each.values.empty() ? std::span<const float>()
                                       : std::span(each.values).subspan(i * each.components, each.components);
        };
        instances[i] = placementOf(own(all[0]), own(all[1]), own(all[2])).matrix();
    }
    return instances;
}

/// Returns, for each node, whether it belongs to the default scene. A file with no scene shows all its nodes.
std::vector<bool> linkNodes(const File& file, std::vector<Node>& nodes) {
    const tinygltf::Model& json = file.json;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const int child : json.nodes[i].children) {
            if (std::exchange(nodes[file.checked(nodes, child, "node")].parent, i))
                file.fail("node {} has two parents", child);
        }
    }
    std::vector<bool> isInScene(nodes.size(), json.scenes.empty());
    if (!json.scenes.empty()) {
        for (const int root : file.at(json.scenes, std::max(json.defaultScene, 0), "scene").nodes)
            isInScene[file.checked(nodes, root, "node")] = true;
    }
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].parent)
            reached.push_back(i);
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const int child : json.nodes[reached[next]].children)
            isInScene[reached.emplace_back(child)] = isInScene[reached[next]] || isInScene[std::size_t(child)];
    }
    if (reached.size() < nodes.size())
        file.fail("a node is its own ancestor");
    return isInScene;
}

void readNodes(File& file, Model& model) {
    const tinygltf::Model& json = file.json;
    model.nodes.resize(json.nodes.size());
    const std::vector<bool> isInScene = linkNodes(file, model.nodes);
    std::vector<bool> isUsed(json.meshes.size());
    std::uint64_t triangles = 0;
    for (std::size_t i = 0; i < json.nodes.size(); ++i) {
        const tinygltf::Node& source = json.nodes[i];
        if (source.mesh < 0 || !isInScene[i])
            continue;
        isUsed[model.nodes[i].shape.emplace(file.checked(json.meshes, source.mesh, "mesh"))] = true;
        for (const tinygltf::Primitive& primitive : json.meshes[*model.nodes[i].shape].primitives)
            checkTriangles(triangles +=
                           countTriangles(file, primitive) * std::max<std::size_t>(1, countInstances(file, source)),
                           file.path);
    }
    for (std::size_t i = 0; i < json.meshes.size(); ++i)
        model.shapes.push_back(isUsed[i] ? readShape(file, json.meshes[i], model.materials) : Shape());

    for (std::size_t i = 0; i < json.nodes.size(); ++i) {
        const tinygltf::Node& source = json.nodes[i];
        Node& node = model.nodes[i];
        node.name = source.name;
        node.placement = placementOf<double>(source.translation, source.rotation, source.scale);
        if (source.matrix.size() == 16)
            node.matrix = glm::make_mat4(source.matrix.data());
        node.isShown = Data(source.extensions, "KHR_node_visibility")["visible"].number(1) != 0;
        if (!node.shape)
            continue;
        const tinygltf::Mesh& mesh = json.meshes[*node.shape];
        node.name = node.name.empty() ? mesh.name : node.name;
        node.weights = source.weights.empty() ? mesh.weights : source.weights;
        node.weights.resize(model.shapes[*node.shape].morphNames.size());
        node.instances = readInstances(file, source);
        if (source.skin >= 0)
            node.skin = file.checked(json.skins, source.skin, "skin");
    }
}

void readSkins(File& file, Model& model) {
    for (const tinygltf::Skin& source : file.json.skins) {
        Skin& skin = model.skins.emplace_back();
        const Elements<float> binds =
            source.inverseBindMatrices < 0 ? Elements<float>() : file.read<float>(source.inverseBindMatrices);
        if (source.joints.empty() ||
            (source.inverseBindMatrices >= 0 && (binds.components != 16 || binds.count() < source.joints.size())))
            file.fail("skin {} needs joints, and a matrix for each", model.skins.size() - 1);
        for (const int joint : source.joints) {
            skin.inverseBinds.emplace_back(
                binds.values.empty() ? glm::mat4(1) : glm::make_mat4(&binds.values[16 * skin.joints.size()]));
            skin.joints.push_back(file.checked(model.nodes, joint, "node"));
        }
    }
    for (const Node& node : model.nodes) {
        if (!node.skin)
            continue;
        const auto isJoint = [&](float joint) {
            return joint >= 0 && joint < float(model.skins[*node.skin].joints.size());
        };
        for (const Primitive& primitive : model.shapes[*node.shape].primitives) {
            const auto joints = primitive.mesh.channels.find(jointsChannel);
            if (joints != primitive.mesh.channels.end() && !std::ranges::all_of(joints->second.values, isJoint))
                file.fail("a vertex of '{}' names a joint that its skin does not have", node.name);
        }
    }
}

Clip readClip(File& file, const tinygltf::Animation& source, const Model& model) {
    constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
    Clip clip{source.name.empty() ? fmt::format("animation_{}", model.clips.size()) : source.name};
    for (const tinygltf::AnimationChannel& channel : source.channels) {
        const auto path = std::size_t(std::ranges::find(paths, channel.target_path) - paths.begin());
        if (channel.target_node < 0 || path == paths.size())
            continue;
        const tinygltf::AnimationSampler& sampler = file.at(source.samplers, channel.sampler, "animation sampler");
        const bool isSpline = sampler.interpolation == "CUBICSPLINE";
        Track track{file.checked(model.nodes, channel.target_node, "node"), Track::Path(path),
                    Track::Interpolation(isSpline ? 2 : int(sampler.interpolation != "STEP")),
                    file.read<float>(sampler.input).values, file.read<float>(sampler.output).values};
        const std::array<std::size_t, 4> widths{3, 4, 3, model.nodes[track.node].weights.size()};
        if (widths[path] == 0)
            continue;
        if (track.times.empty() || !std::ranges::is_sorted(track.times) ||
            track.values.size() != track.times.size() * widths[path] * (isSpline ? 3 : 1))
            file.fail("animation '{}' needs rising times, and a {} for each", clip.name, channel.target_path);
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

} // namespace
} // namespace gltf

Model readGltf(const fs::path& file) {
    gltf::File source(file);
    Model model;
    gltf::MaterialReader reader(source);
    for (const tinygltf::Material& material : source.json.materials)
        model.materials.push_back(reader.read(material, model.materials.size()));
    convertVrm0Materials(source, reader, model.materials);
    model.materials.push_back({"default"});
    gltf::readNodes(source, model);
    gltf::readSkins(source, model);
    for (const tinygltf::Animation& animation : source.json.animations)
        model.clips.push_back(gltf::readClip(source, animation, model));
    model.expressions = readExpressions(source, model);
    model.facesBackwards = source.json.extensions.contains("VRM");
    return model;
}

} // namespace toon
