#include "scene/pose.h"

#include "base/limits.h"
#include "base/text.h"
#include "scene/clips.h"
#include "scene/expressions.h"
#include "scene/normals.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace toon {
namespace {

/// For each node, its own value combined with its ancestors'. Each node is visited once, however deep the tree.
template <typename Value>
std::vector<Value> inherit(const std::vector<Node>& nodes, const Value& root, const auto& combine) {
    std::vector<std::optional<Value>> known(nodes.size());
    std::vector<Value> values;
    std::vector<std::size_t> chain;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (std::optional<std::size_t> at = i; at && !known[*at]; at = nodes[*at].parent)
            chain.push_back(*at);
        for (; !chain.empty(); chain.pop_back()) {
            const Node& node = nodes[chain.back()];
            known[chain.back()] = combine(node.parent ? *known[*node.parent] : root, node);
        }
        values.push_back(*known[i]);
    }
    return values;
}

std::vector<glm::dmat4> worldsOf(const std::vector<Node>& nodes) {
    return inherit(nodes, glm::dmat4(1), [](const glm::dmat4& parent, const Node& node) {
        return parent * (node.matrix ? *node.matrix : node.placement.matrix());
    });
}

/// It turns, mirrors and scales evenly, so normals go through it as positions do.
bool keepsAngles(const glm::dmat4& matrix) {
    const glm::dmat3 squared = glm::transpose(glm::dmat3(matrix)) * glm::dmat3(matrix);
    const glm::dmat3 rest = squared / squared[0][0] - glm::dmat3(1);
    return glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]) < 1e-3;
}

Mesh morphed(const Primitive& primitive, const std::vector<double>& weights) {
    Mesh mesh = primitive.mesh;
    const auto add = []<typename Value, typename Step>(std::vector<Value>& values, const std::vector<Step>& steps,
                                                       float weight) {
        for (std::size_t i = 0; i < std::min(values.size(), steps.size()); ++i) {
            for (int axis = 0; axis < Step::length(); ++axis)
                values[i][axis] += weight * steps[i][axis];
        }
    };
    bool hasMoved = false;
    for (std::size_t i = 0; i < std::min(weights.size(), primitive.morphs.size()); ++i) {
        const Morph& morph = primitive.morphs[i];
        const auto weight = float(weights[i]);
        if (weight == 0)
            continue;
        hasMoved = true;
        add(mesh.positions, morph.positions, weight);
        add(mesh.normals, morph.normals, weight);
        add(mesh.tangents, morph.tangents, weight);
        add(mesh.colors, morph.colors, weight);
        add(mesh.uvs, morph.uvs, weight);
    }
    if (hasMoved)
        std::ranges::transform(mesh.normals, mesh.normals.begin(), directionOf);
    if (mesh.normals.empty())
        computeNormals(mesh, 0.1F);
    return mesh;
}

/// Normals go through the blended matrix itself, as they do in three.js, Cocos and Unity.
void bend(Mesh& mesh, const std::vector<glm::mat4>& joints) {
    const std::vector<float>& indices = mesh.channels.find(jointsChannel)->second.values;
    const std::vector<float>& weights = mesh.channels.find(weightsChannel)->second.values;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        glm::mat4 blend(0);
        for (std::size_t k = 4 * i; k < 4 * i + 4; ++k)
            blend += joints[std::size_t(indices[k])] * weights[k];
        mesh.positions[i] = blend * glm::vec4(mesh.positions[i], 1);
        mesh.normals[i] = directionOf(glm::mat3(blend) * mesh.normals[i]);
        if (!mesh.tangents.empty())
            mesh.tangents[i] = {directionOf(glm::mat3(blend) * glm::vec3(mesh.tangents[i])), mesh.tangents[i].w};
    }
}

class Assembler {
public:
    /// `base` takes the model's space to the result's.
    Assembler(const Model& model, const std::vector<Node>& nodes, const glm::dmat4& base, Form form)
        : model(model), nodes(nodes), worlds(worldsOf(nodes)), base(base), form(form) {
        const std::vector<glm::dmat4> rest = worldsOf(model.nodes);
        for (const Skin& skin : model.skins) {
            // Where the first joint puts the mesh at rest. That holds an armature's scale, and undoes quantization.
            const glm::dmat4 atRest = rest[skin.joints.front()] * skin.inverseBinds.front();
            const glm::dmat4 bind = binds.emplace_back(keepsAngles(atRest) ? atRest : glm::dmat4(1));
            std::vector<glm::mat4>& own = joints.emplace_back();
            std::vector<glm::mat4>& based = posed.skins.emplace_back();
            for (std::size_t i = 0; i < skin.joints.size(); ++i) {
                const glm::dmat4 joint = worlds[skin.joints[i]] * skin.inverseBinds[i] * glm::inverse(bind);
                own.emplace_back(joint);
                if (keepsAngles(base))
                    based.emplace_back(base * joint * glm::inverse(base));
            }
        }
    }

    Posed run(const std::vector<Instance>& copies) {
        const std::vector<char> isShown =
            inherit(nodes, char{1}, [](char parent, const Node& node) { return char(parent != 0 && node.isShown); });
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (isShown[i] == 0 || !nodes[i].shape)
                continue;
            for (const Primitive& primitive : model.shapes[*nodes[i].shape].primitives)
                add(primitive, i, copies);
        }
        return std::move(posed);
    }

private:
    void add(const Primitive& primitive, std::size_t index, const std::vector<Instance>& copies) {
        const Node& node = nodes[index];
        Mesh mesh = morphed(primitive, node.weights);
        Part& part = posed.parts.emplace_back(Part{primitive.material, posed.mesh.indices.size()});
        // A skinned mesh is placed by its joints, not by its node.
        const bool isSkinned = node.skin && mesh.channels.contains(jointsChannel);
        if (isSkinned) {
            transformMesh(mesh, binds[*node.skin]);
            part.skin = posed.skins[*node.skin].empty() || !copies.empty() ? std::nullopt : node.skin;
            if (!form.keepsSkins || !part.skin)
                bend(mesh, joints[*node.skin]);
        }
        const glm::dmat4 world = isSkinned ? base : base * worlds[index];
        transformMesh(mesh, world);

        const bool hasOwn = !isSkinned && !node.instances.empty() && std::isnormal(glm::determinant(world));
        const std::size_t count = std::max<std::size_t>(1, copies.size()) * (hasOwn ? node.instances.size() : 1);
        triangles += count * (mesh.indices.size() / 3);
        if (triangles > limits::triangles)
            throw Error({}, "with its instances the mesh passes the limit of {} triangles", grouped(limits::triangles));
        for (const Instance& copy : copies.empty() && hasOwn ? std::vector<Instance>(1) : copies) {
            for (const glm::dmat4& own : hasOwn ? node.instances : std::vector{glm::dmat4(1)})
                part.instances.push_back(
                    {hasOwn ? copy.matrix * world * own * glm::inverse(world) : copy.matrix, copy.colour});
        }
        part.centre = boundingSphere(mesh);
        if (form.keepsInstances || part.instances.empty())
            append(posed.mesh, std::move(mesh));
        else
            addCopies(mesh, part.instances);
        part.indexCount = posed.mesh.indices.size() - part.firstIndex;
    }

    void addCopies(const Mesh& mesh, const std::vector<Instance>& instances) {
        for (const auto& [matrix, colour] : instances) {
            Mesh copy = mesh;
            transformMesh(copy, matrix);
            if (colour != glm::dvec3(1))
                copy.colors.resize(copy.positions.size(), glm::vec4(1));
            for (glm::vec4& each : copy.colors)
                each *= glm::vec4(colour, 1);
            append(posed.mesh, std::move(copy));
        }
    }

    const Model& model;
    const std::vector<Node>& nodes;
    std::vector<glm::dmat4> worlds;
    glm::dmat4 base;
    Form form;
    std::vector<glm::dmat4> binds;
    std::vector<std::vector<glm::mat4>> joints;
    std::size_t triangles = 0;
    Posed posed;
};

/// Does to a model's nodes and materials what a suite asks.
struct Director {
    const Model& model;
    const std::string& name;
    const Posing& posing;
    std::vector<Node> nodes = model.nodes;
    std::vector<Material> materials = model.materials;

    [[noreturn]] void lacks(std::string_view what, const std::string& wanted,
                            std::vector<std::string> Contents::*names) const {
        throw Error(posing.place, "{} has no {} '{}'{}", name, what, wanted,
                    whatItHas(wanted, contentsOf(model).*names));
    }

    void hide() {
        for (const std::string& glob : posing.hidden) {
            bool matches = false;
            for (Node& node : nodes) {
                const bool isNamed = matchesGlob(node.name, glob);
                node.isShown = node.isShown && !isNamed;
                matches = matches || isNamed;
            }
            if (!matches)
                lacks("node that matches", glob, &Contents::nodes);
        }
    }

    void play(double seconds) {
        const auto clip = std::ranges::find(model.clips, posing.clip, &Clip::name);
        if (!posing.clip.empty() && clip == model.clips.end())
            lacks("animation", posing.clip, &Contents::clips);
        if (!posing.clip.empty())
            playClip(*clip, seconds, nodes);

        for (const auto& [morph, weight] : posing.morphs) {
            bool matches = false;
            for (Node& node : nodes) {
                for (std::size_t i = 0; i < node.weights.size(); ++i) {
                    const bool isNamed = model.shapes[*node.shape].morphNames[i] == morph;
                    node.weights[i] = isNamed ? weight : node.weights[i];
                    matches = matches || isNamed;
                }
            }
            if (!matches)
                lacks("morph", morph, &Contents::morphs);
        }

        std::vector<std::pair<const Expression*, double>> weights;
        for (const auto& [wanted, weight] : posing.expressions) {
            const auto found = std::ranges::find(model.expressions, wanted, &Expression::name);
            if (found == model.expressions.end())
                lacks("expression", wanted, &Contents::expressions);
            weights.emplace_back(&*found, weight);
        }
        express(weights, nodes, materials);
    }
};

} // namespace

Posed pose(const Model& model, const std::string& name, const Posing& posing, double seconds, bool fits, Form form) {
    Director director{model, name, posing};
    director.hide();
    Posed posed = Assembler(model, director.nodes, glm::dmat4(1), {}).run({});
    if (posed.parts.empty() && !posing.hidden.empty())
        throw Error(posing.place, "`hide` leaves nothing of {}", name);
    const glm::dvec4 bounds = posed.parts.empty() ? glm::dvec4(0) : boundingSphere(posed.mesh);
    if (!std::isnormal(bounds.w))
        throw Error({name}, "the file holds no triangles");
    const glm::dmat4 base = posing.transform.matrix() * (fits ? fitting(bounds) : glm::dmat4(1));

    const bool isPlain = posing.clip.empty() && posing.morphs.empty() && posing.expressions.empty() &&
                         posing.instances.empty() && model.skins.empty() &&
                         std::ranges::all_of(posed.parts, [](const Part& part) { return part.instances.empty(); });
    if (isPlain) {
        // The largest meshes are of this kind, and are not put together twice.
        if (fits)
            fitToUnitSphere(posed.mesh, bounds);
        transformMesh(posed.mesh, posing.transform.matrix());
        for (Part& part : posed.parts)
            part.centre = base * glm::dvec4(part.centre, 1);
    } else {
        director.play(seconds);
        posed = Assembler(model, director.nodes, base, form).run(posing.instances);
    }
    posed.materials = std::move(director.materials);
    // An outline in the model's units keeps its share of a model that is fitted.
    for (Material& material : posed.materials) {
        if (fits && material.number(fmt::format("{}.outlineWidthMode", mtoonKey)) == 1)
            material.factors[fmt::format("{}.outlineWidthFactor", mtoonKey)].front() /= bounds.w;
    }
    return posed;
}

} // namespace toon
