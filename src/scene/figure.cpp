#include "scene/figure.h"

#include "scene/surface.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace toon {
namespace {

constexpr double pi = std::numbers::pi;

enum Joint : std::size_t {
    Hips,
    Neck,
    LeftShoulder,
    LeftElbow,
    RightShoulder,
    RightElbow,
    LeftHip,
    LeftKnee,
    RightHip,
    RightKnee
};
enum Surface : std::size_t { Clothes, Limbs, Face, Eyes, Mouth, Brows, Hair };

struct Bone {
    const char* name;
    std::optional<std::size_t> parent;
    glm::dvec3 position;
};

const std::array<Bone, 10> bones{{{"Hips", {}, {0, -0.45, 0}},
                                  {"Neck", Hips, {0, 0.04, 0}},
                                  {"LeftShoulder", Hips, {0.16, -0.08, 0}},
                                  {"LeftElbow", LeftShoulder, {0.36, -0.2, 0}},
                                  {"RightShoulder", Hips, {-0.16, -0.08, 0}},
                                  {"RightElbow", RightShoulder, {-0.36, -0.2, 0}},
                                  {"LeftHip", Hips, {0.11, -0.48, 0}},
                                  {"LeftKnee", LeftHip, {0.12, -0.69, 0}},
                                  {"RightHip", Hips, {-0.11, -0.48, 0}},
                                  {"RightKnee", RightHip, {-0.12, -0.69, 0}}}};

constexpr glm::dvec3 headCentre{0, 0.46, 0};
constexpr double headRadius = 0.44;

/// Longitude 0 faces the camera.
glm::dvec3 directionAt(double longitude, double latitude) {
    return {std::cos(latitude) * std::sin(longitude), std::sin(latitude), std::cos(latitude) * std::cos(longitude)};
}

/// `share` says how much of a vertex follows the second joint, and `width` how wide its outline is.
void bind(Mesh& mesh, Joint first, Joint second, const auto& share, const auto& width) {
    Channel& joints = mesh.channels[std::string(jointsChannel)] = {4};
    Channel& weights = mesh.channels[std::string(weightsChannel)] = {4};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const auto weight = float(share(mesh.uvs[i]));
        joints.values.insert(joints.values.end(), {float(first), float(second), 0, 0});
        weights.values.insert(weights.values.end(), {1 - weight, weight, 0, 0});
        mesh.colors.emplace_back(width(mesh.uvs[i]), 1, 1, 1);
    }
}

void bindRigidly(Mesh& mesh, Joint joint, double width) {
    bind(
        mesh, joint, joint, [](glm::vec2) { return 0; }, [=](glm::vec2) { return width; });
}

Mesh ball(const glm::dvec3& centre, const glm::dvec3& radii, int segments) {
    Mesh mesh;
    appendSurface(mesh, segments, segments / 2, [&](double u, double v) {
        const glm::dvec3 direction = directionAt(2 * pi * (u - 0.5), pi * (v - 0.5));
        return SurfacePoint{centre + radii * direction, direction / radii};
    });
    return mesh;
}

/// A capsule from a joint to as far again past the next. Its outline tapers towards the far end.
Mesh limb(Joint root, Joint middle, double radius) {
    const glm::dvec3 start = bones[root].position;
    const glm::dvec3 along = 2.0 * (bones[middle].position - start);
    const glm::dvec3 axis = glm::normalize(along);
    const glm::dvec3 side = glm::cross(axis, glm::dvec3(0, 0, 1));
    Mesh mesh;
    appendSurface(mesh, 16, 30, [&](double u, double v) {
        const double shaft = std::clamp((v - 0.2) / 0.6, 0.0, 1.0);
        const glm::dvec3 normal = glm::dmat3(side, axis, glm::dvec3(0, 0, 1)) *
                                  directionAt(2 * pi * u, (v - 0.2 - 0.6 * shaft) / 0.2 * pi / 2);
        return SurfacePoint{start + along * shaft + radius * normal, normal};
    });
    bind(
        mesh, root, middle, [](glm::vec2 uv) { return glm::smoothstep(0.36F, 0.64F, uv.y); },
        [](glm::vec2 uv) { return 1 - 0.8 * uv.y; });
    return mesh;
}

/// An oval that lies on the face, bowed upwards by `arch`.
Mesh feature(glm::dvec2 centre, glm::dvec2 radii, double arch) {
    Mesh mesh;
    appendSurface(mesh, 20, 2, [&](double u, double v) {
        const glm::dvec2 offset = (1 - v) * glm::dvec2(std::cos(2 * pi * u), std::sin(2 * pi * u));
        const glm::dvec2 angles = centre + radii * offset + glm::dvec2(0, arch * (0.5 - offset.x * offset.x));
        const glm::dvec3 direction = directionAt(angles.x, angles.y);
        return SurfacePoint{headCentre + 1.012 * headRadius * direction, direction};
    });
    bindRigidly(mesh, Neck, 0);
    return mesh;
}

Primitive featureWithMorph(Surface surface, const Mesh& rest, const Mesh& moved, std::size_t morph) {
    Primitive primitive{rest, surface, std::vector<Morph>(2)};
    for (std::size_t i = 0; i < rest.positions.size(); ++i)
        primitive.morphs[morph].positions.push_back(moved.positions[i] - rest.positions[i]);
    return primitive;
}

Shape head() {
    // Its UVs are as seen from the front, which is how a face's shadow map is drawn.
    Mesh face = ball(headCentre, glm::dvec3(headRadius), 48);
    bindRigidly(face, Neck, 0.6);
    for (std::size_t i = 0; i < face.uvs.size(); ++i)
        face.uvs[i] = glm::vec2(face.normals[i]) / 2.F + 0.5F;
    Shape shape{{{face, Face}}, {"smile", "blink"}};
    for (const double side : {-1.0, 1.0}) {
        shape.primitives.push_back(featureWithMorph(Eyes, feature({0.38 * side, -0.13}, {0.1, 0.16}, 0),
                                                    feature({0.38 * side, -0.18}, {0.13, 0.02}, -0.05), 1));
    }
    shape.primitives.push_back(
        featureWithMorph(Mouth, feature({0, -0.48}, {0.1, 0.02}, -0.02), feature({0, -0.48}, {0.19, 0.07}, -0.08), 0));
    for (const double side : {-1.0, 1.0})
        shape.primitives.push_back({feature({0.4 * side, 0.3}, {0.17, 0.028}, 0.05), Brows});
    return shape;
}

/// A shell with a pointed fringe that falls over the brows. Its v runs from the tips to the crown.
Mesh hair() {
    Mesh mesh;
    appendSurface(mesh, 96, 16, [](double u, double v) {
        const double longitude = 2 * pi * (u - 0.5);
        const double tooth = std::abs(std::remainder(16 * u, 1.0));
        const double hem = glm::mix(0.08, -0.8, glm::smoothstep(0.7, 1.3, std::abs(longitude))) + 0.3 * tooth;
        const double latitude = glm::mix(hem, pi / 2, v);
        const glm::dvec3 direction = directionAt(longitude, latitude);
        return SurfacePoint{headCentre + 1.1 * headRadius * direction, direction};
    });
    bind(
        mesh, Neck, Neck, [](glm::vec2) { return 0; },
        [](glm::vec2 uv) { return glm::mix(0.15, 1.0, std::min(1.0, 3.0 * uv.y)); });
    return mesh;
}

Material surface(const char* name, const glm::ivec3& lit, const glm::ivec3& shade, double outline) {
    Material material{name};
    const auto set = [&](std::string_view key, std::vector<double> value) {
        material.factors[fmt::format("{}.{}", mtoonKey, key)] = std::move(value);
    };
    material.setColour({glm::dvec3(shade) / 255.0, 1});
    set("shadeColorFactor",
        {material.factors["baseColorFactor"].begin(), material.factors["baseColorFactor"].end() - 1});
    material.setColour({glm::dvec3(lit) / 255.0, 1});
    set("outlineWidthMode", {1});
    set("outlineWidthFactor", {outline});
    set("outlineColorFactor", {0.02, 0.015, 0.04});
    set("outlineLightingMixFactor", {0});
    material.addMToonDefaults();
    return material;
}

/// A swing about one axis between two angles, in degrees, and back within a second.
Track swing(Joint joint, const glm::dvec3& axis, double from, double to) {
    Track track{joint, Track::Path::Rotation, Track::Interpolation::Linear, {0, 0.5, 1}};
    for (const double degrees : {from, to, from}) {
        const glm::quat turn = glm::angleAxis(glm::radians(degrees), axis);
        track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    return track;
}

} // namespace

Model figureModel() {
    Model model{.materials = {surface("Clothes", {72, 160, 176}, {44, 88, 132}, 0.012),
                              surface("Skin", {255, 219, 190}, {226, 156, 150}, 0.012),
                              surface("Face", {255, 219, 190}, {226, 156, 150}, 0.008),
                              surface("Eyes", {52, 44, 84}, {52, 44, 84}, 0),
                              surface("Mouth", {176, 64, 80}, {176, 64, 80}, 0),
                              surface("Brows", {84, 36, 44}, {84, 36, 44}, 0),
                              surface("Hair", {232, 120, 72}, {156, 64, 76}, 0.012)},
                .skins = {{}}};
    for (const auto& [name, parent, position] : bones) {
        model.skins[0].joints.push_back(model.nodes.size());
        model.skins[0].inverseBinds.push_back(glm::translate(glm::dmat4(1), -position));
        model.nodes.push_back({name, parent, {parent ? position - bones[*parent].position : position}});
    }
    Mesh torso = ball({0, -0.27, 0}, {0.235, 0.35, 0.19}, 32);
    bindRigidly(torso, Hips, 1);
    model.shapes = {{{{torso, Clothes},
                      {limb(LeftHip, LeftKnee, 0.085), Clothes},
                      {limb(RightHip, RightKnee, 0.085), Clothes},
                      {limb(LeftShoulder, LeftElbow, 0.065), Limbs},
                      {limb(RightShoulder, RightElbow, 0.065), Limbs}}},
                    head(),
                    {{{hair(), Hair}}}};
    const std::array names{"Body", "Head", "Hair"};
    for (std::size_t i = 0; i < names.size(); ++i)
        model.nodes.push_back({.name = names[i],
                               .shape = i,
                               .skin = 0,
                               .weights = std::vector<double>(model.shapes[i].morphNames.size())});

    constexpr glm::dvec3 x{1, 0, 0};
    constexpr glm::dvec3 z{0, 0, 1};
    model.clips = {{"Wave", {swing(LeftShoulder, z, 20, 30), swing(LeftElbow, z, 15, 65), swing(Neck, z, 0, 7)}},
                   {"Walk",
                    {swing(LeftHip, x, -35, 25), swing(RightHip, x, 25, -35), swing(LeftKnee, x, 15, 50),
                     swing(RightKnee, x, 50, 15), swing(LeftShoulder, {0, 1, 0}, 30, -30),
                     swing(RightShoulder, {0, 1, 0}, 30, -30)}}};
    const std::size_t headNode = bones.size() + 1;
    model.expressions = {{.name = "happy", .morphs = {{headNode, 0}}}, {.name = "blink", .morphs = {{headNode, 1}}}};
    return model;
}

} // namespace toon
