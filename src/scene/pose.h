#pragma once

#include "scene/model.h"
#include "scene/scene.h"

namespace toon {

struct Instance {
    glm::dmat4 matrix{1};
    glm::dvec3 colour{1};
};

/// What a suite asks of a model.
struct Posing {
    std::string clip;
    /// Patterns for the names of nodes.
    std::vector<std::string> hidden;
    std::map<std::string, double> morphs;
    std::map<std::string, double> expressions;
    /// Applied after fitting.
    Transform transform;
    /// Copies of the whole, after that.
    std::vector<Instance> instances;
    Place place;
};

/// What is left for the vertex shader to do.
struct Form {
    bool keepsSkins = false;
    bool keepsInstances = false;
};

/// One primitive of one node.
struct Part {
    std::size_t material = 0;
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
    glm::dvec3 centre{0};
    std::optional<std::size_t> skin;
    std::vector<Instance> instances;
};

/// A model at one moment, as one mesh. In any form it has the same parts, and its vertices are in the model's own
/// space and units, so that a width means the same to a shader that skins and to one that does not.
struct Posed {
    Mesh mesh;
    std::vector<Part> parts;
    /// For each skin, the matrix of each joint. Empty for one that cannot be left to a shader.
    std::vector<std::vector<glm::mat4>> skins;
    std::vector<Material> materials;
};

/// `name` is for messages. With `fits`, the rest pose is centred and scaled to the unit sphere.
Posed pose(const Model& model, const std::string& name, const Posing& posing, double seconds, bool fits, Form form);

} // namespace toon
