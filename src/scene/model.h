#pragma once

#include "scene/material.h"
#include "scene/mesh.h"

#include <glm/gtc/quaternion.hpp>

// A model as its file has it: parts, materials, skins, morphs and clips. pose.h makes triangles of it.
namespace toon {

/// What a weight of 1 adds. Each is empty, or as long as the mesh's own.
struct Morph {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> tangents;
    std::vector<glm::vec4> colors;
    std::vector<glm::vec2> uvs;
};

struct Primitive {
    /// With no normals it is shaded flat.
    Mesh mesh;
    std::size_t material = 0;
    std::vector<Morph> morphs;
};

struct Shape {
    std::vector<Primitive> primitives;
    std::vector<std::string> morphNames;
};

struct Placement {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    [[nodiscard]] glm::dmat4 matrix() const;
};

struct Node {
    std::string name;
    std::optional<std::size_t> parent;
    Placement placement;
    /// In place of that, where the file gives a matrix.
    std::optional<glm::dmat4> matrix;
    std::optional<std::size_t> shape;
    std::optional<std::size_t> skin;
    /// One for each of the shape's morphs.
    std::vector<double> weights;
    /// Copies of the shape, in the node's own space.
    std::vector<glm::dmat4> instances;
    /// False for one that is outside the scene, or marked invisible. It holds for its children too.
    bool isShown = true;
};

struct Skin {
    std::vector<std::size_t> joints;
    std::vector<glm::dmat4> inverseBinds;
};

struct Track {
    enum class Path { Translation, Rotation, Scale, Weights };
    enum class Interpolation { Step, Linear, CubicSpline };

    std::size_t node = 0;
    Path path = Path::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;
    /// For each time one value, or for a spline its tangent in, the value and its tangent out.
    std::vector<float> values;
};

struct Clip {
    std::string name;
    std::vector<Track> tracks;

    [[nodiscard]] double seconds() const;
};

/// A VRM's facial expression.
struct Expression {
    enum class Override { None, Block, Blend };
    struct MorphBind {
        std::size_t node = 0;
        std::size_t morph = 0;
        double weight = 1;
    };
    struct ColourBind {
        std::size_t material = 0;
        std::string key;
        std::vector<double> target;
    };
    struct UvBind {
        std::size_t material = 0;
        glm::dvec2 scale{1};
        glm::dvec2 offset{0};
    };

    std::string name;
    bool isBinary = false;
    /// Of blinking, looking and the mouth.
    std::array<Override, 3> overrides{};
    std::vector<MorphBind> morphs;
    std::vector<ColourBind> colours;
    std::vector<UvBind> uvs;
};

/// Every index in it is valid, and no node is its own ancestor.
struct Model {
    std::vector<Node> nodes;
    std::vector<Shape> shapes;
    std::vector<Material> materials;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::vector<Expression> expressions;
    /// Along -Z, as a VRM 0.x does.
    bool facesBackwards = false;

    /// Adds a node of its own for a mesh that is in its place already.
    void add(std::string name, Mesh mesh, std::size_t material);
    [[nodiscard]] std::size_t bytes() const;
};

/// One node, with a material that says nothing.
Model modelOf(std::string name, Mesh mesh);

/// The names that a suite can refer to, each once and in the file's order.
struct Contents {
    std::vector<std::string> nodes;
    std::vector<std::string> materials;
    std::vector<std::string> clips;
    std::vector<double> clipSeconds;
    std::vector<std::string> morphs;
    std::vector<std::string> expressions;
    std::vector<std::string> channels;
};

Contents contentsOf(const Model& model);

/// "; did you mean 'x'? It has a, b, c", for a name that a model lacks.
std::string whatItHas(const std::string& wanted, const std::vector<std::string>& names);

} // namespace toon
