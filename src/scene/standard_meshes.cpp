#include "scene/standard_meshes.h"

#include "scene/figure.h"
#include "scene/scene.h"
#include "scene/surface.h"
#include "scene/teapot.h"

#include <glm/geometric.hpp>

#include <cassert>
#include <numbers>

namespace toon {
namespace {

constexpr double turn = 2 * std::numbers::pi;

Mesh sphere() {
    Mesh mesh;
    appendSurface(mesh, 32, 32, [](double u, double v) {
        const double ring = std::sin(v * turn / 2);
        const glm::dvec3 point(-ring * std::sin(u * turn), -std::cos(v * turn / 2), -ring * std::cos(u * turn));
        return SurfacePoint{point, point};
    });
    return mesh;
}

/// A tube around a closed curve that winds about the z axis and never runs along it.
Mesh tube(int segments, int sides, double radius, const std::function<glm::dvec3(double)>& curve) {
    struct Ring {
        glm::dvec3 centre;
        glm::dvec3 outward;
        glm::dvec3 up;
    };
    std::vector<Ring> rings;
    for (int i = 0; i <= segments; ++i) {
        const double angle = turn * (i % segments) / segments;
        const glm::dvec3 along = glm::normalize(curve(angle + 1e-6) - curve(angle - 1e-6));
        const glm::dvec3 outward = glm::normalize(glm::cross(along, glm::dvec3(0, 0, 1)));
        rings.push_back({curve(angle), outward, glm::cross(outward, along)});
    }
    Mesh mesh;
    appendSurface(mesh, segments, sides, [&](double u, double v) {
        const Ring& ring = rings[std::size_t(std::lround(u * segments))];
        const glm::dvec3 normal = ring.outward * std::cos(v * turn) + ring.up * std::sin(v * turn);
        return SurfacePoint{ring.centre + radius * normal, normal};
    });
    return mesh;
}

/// Winds p times about the axis and q times through the hole.
Mesh torusKnot(int p, int q, int segments, int sides, double radius) {
    return tube(segments, sides, radius, [=](double angle) {
        const double distance = 2 + std::cos(q * angle);
        return glm::dvec3(-distance * std::sin(p * angle), distance * std::cos(p * angle), std::sin(q * angle));
    });
}

Mesh cube() {
    Mesh mesh;
    for (int face = 0; face < 6; ++face) {
        const glm::dvec3 normal = glm::dmat3(1)[face % 3] * (face < 3 ? 1.0 : -1.0);
        const glm::dvec3 up = face % 3 == 1 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0);
        appendSurface(mesh, 1, 1, [&](double u, double v) {
            return SurfacePoint{normal + glm::cross(up, normal) * (2 * u - 1) + up * (2 * v - 1), normal};
        });
    }
    return mesh;
}

Mesh posed(Mesh mesh, const glm::dvec3& degrees) {
    transformMesh(mesh, Transform{.rotate = degrees}.matrix());
    fitToUnitSphere(mesh, boundingSphere(mesh));
    return mesh;
}

Mesh shapeNamed(std::string_view name) {
    if (name == "sphere")
        return sphere();
    if (name == "torus")
        return posed(torusKnot(1, 0, 96, 48, 1.3), {-42, 16, 0});
    if (name == "knot")
        return posed(torusKnot(2, 3, 256, 32, 0.62), {0, 0, 0});
    if (name == "cube")
        return posed(cube(), {27, 56, 0});
    if (name == "teapot")
        return posed(teapotMesh(), {22, -20, 0});
    assert(name == "dense");
    return posed(torusKnot(2, 5, 2500, 100, 0.5), {0, 0, 0});
}

} // namespace

const std::vector<std::string>& standardMeshNames() {
    static const std::vector<std::string> names{"sphere", "torus", "knot", "cube", "teapot", "dense", "figure"};
    return names;
}

Model standardModel(const std::string& name) {
    return name == "figure" ? figureModel() : modelOf(name, shapeNamed(name));
}

} // namespace toon
