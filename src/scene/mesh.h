#pragma once

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace toon {

/// Any further data of a mesh's vertices.
struct Channel {
    std::size_t components = 1;
    std::vector<float> values;
};

constexpr std::string_view jointsChannel = "JOINTS_0";
constexpr std::string_view weightsChannel = "WEIGHTS_0";

/// Triangles, counter-clockwise from outside. UV (0, 0) is a texture's bottom left. Colours and tangents are
/// empty where the source has none.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec4> colors;
    std::vector<glm::vec4> tangents;
    std::vector<std::uint32_t> indices;
    /// By their names in glTF, in capitals: "TEXCOORD_1", "_WIDTH".
    std::map<std::string, Channel, std::less<>> channels;
};

/// The centre of the bounding box, and the distance from there to the farthest vertex.
glm::dvec4 boundingSphere(const Mesh& mesh);

/// Keeps normals perpendicular, and the outside outside when the matrix mirrors.
void transformMesh(Mesh& mesh, const glm::dmat4& matrix);

/// As fitting() would, but with the arithmetic that stored references were drawn by, and normals untouched.
void fitToUnitSphere(Mesh& mesh, const glm::dvec4& sphere);

/// The matrix that takes a sphere (centre, radius) to the unit sphere.
glm::dmat4 fitting(const glm::dvec4& sphere);

/// What only one of the two has, the other gets too: white, computed tangents, or zeros.
void append(Mesh& whole, Mesh piece);

/// Exporters write zeros for normals that they do not have. If many are, it removes all.
void mendNormals(Mesh& mesh);

/// Unit length, or zero for a vector that has no direction.
glm::vec3 directionOf(const glm::vec3& vector);

} // namespace toon
