// Normals are weighted by the angle of each corner (Thürmer and Wüthrich), so they do not depend on how a face
// was cut into triangles.
#include "scene/normals.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>
#include <span>

namespace toon {
namespace {

/// For each vertex, one vertex that stands for all those at its position.
std::vector<std::uint32_t> weldByPosition(const Mesh& mesh) {
    // Seams of computed surfaces differ in the last bits, so positions are snapped to a fine grid.
    const glm::dvec4 bounds = boundingSphere(mesh);
    const double cellsPerUnit = bounds.w > 0 ? 0x1p19 / bounds.w : 0;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys(mesh.positions.size());
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        const glm::dvec3 cell = (glm::dvec3(mesh.positions[i]) - glm::dvec3(bounds)) * cellsPerUnit + (0x1p20 + 0.37);
        keys[i] = {std::uint64_t(cell.x) << 42 | std::uint64_t(cell.y) << 21 | std::uint64_t(cell.z), i};
    }
    std::ranges::sort(keys);
    std::vector<std::uint32_t> weld(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        weld[keys[i].second] = i > 0 && keys[i].first == keys[i - 1].first ? weld[keys[i - 1].second] : keys[i].second;
    return weld;
}

struct Corner {
    glm::vec3 faceNormal;
    float angle;
};

glm::vec3 faceNormalOf(const Mesh& mesh, std::size_t first) {
    const glm::dvec3 a = mesh.positions[mesh.indices[first]];
    const glm::dvec3 across = glm::cross(glm::dvec3(mesh.positions[mesh.indices[first + 1]]) - a,
                                         glm::dvec3(mesh.positions[mesh.indices[first + 2]]) - a);
    const double length = glm::length(across);
    return std::isnormal(length) ? across * (1 / length) : glm::dvec3(0);
}

/// For a triangle that has an area.
glm::vec3 anglesOf(const Mesh& mesh, std::size_t first) {
    const auto edge = [&](std::size_t from) {
        return glm::dvec3(mesh.positions[mesh.indices[first + (from + 1) % 3]] -
                          mesh.positions[mesh.indices[first + from]]);
    };
    const auto between = [](const glm::dvec3& u, const glm::dvec3& v) {
        return std::acos(float(std::clamp(-glm::dot(u, v) / std::sqrt(glm::dot(u, u) * glm::dot(v, v)), -1.0, 1.0)));
    };
    const float a = between(edge(2), edge(0));
    const float b = between(edge(0), edge(1));
    return {a, b, std::max(0.F, std::numbers::pi_v<float> - a - b)};
}

Corner cornerAt(const Mesh& mesh, std::size_t index) {
    const glm::vec3 normal = faceNormalOf(mesh, index - index % 3);
    return {normal, normal == glm::vec3(0) ? 0 : anglesOf(mesh, index - index % 3)[int(index % 3)]};
}

glm::vec3 orUp(const glm::vec3& direction) {
    return direction == glm::vec3(0) ? glm::vec3(0, 1, 0) : direction;
}

std::uint32_t copyVertex(Mesh& mesh, std::uint32_t vertex) {
    const auto copy = [vertex](auto& values) {
        if (!values.empty())
            values.push_back(values[vertex]);
    };
    copy(mesh.positions);
    copy(mesh.normals);
    copy(mesh.uvs);
    copy(mesh.colors);
    copy(mesh.tangents);
    for (auto& [name, channel] : mesh.channels) {
        for (std::size_t i = 0; i < channel.components; ++i)
            channel.values.push_back(channel.values[vertex * channel.components + i]);
    }
    return std::uint32_t(mesh.positions.size() - 1);
}

/// Gives each corner at one position the mean of the faces there that are within the crease angle of its own.
void splitAtCrease(Mesh& mesh, const std::vector<std::size_t>& indices, float creaseCosine) {
    // A fan this large is the tip of a cone, where comparing all pairs would cost much and smooth nothing.
    constexpr std::size_t largestFan = 64;
    std::vector<Corner> corners(indices.size());
    std::ranges::transform(indices, corners.begin(), [&](std::size_t index) { return cornerAt(mesh, index); });
    for (std::size_t i = 0; i < indices.size(); ++i) {
        glm::vec3 sum = corners[i].faceNormal * 1e-6F;
        for (std::size_t j = 0; j < corners.size() && corners.size() <= largestFan; ++j) {
            if (glm::dot(corners[i].faceNormal, corners[j].faceNormal) >= creaseCosine)
                sum += corners[j].faceNormal * corners[j].angle;
        }
        std::uint32_t& vertex = mesh.indices[indices[i]];
        vertex = copyVertex(mesh, vertex);
        mesh.normals[vertex] = orUp(directionOf(sum));
    }
}

} // namespace

void computeNormals(Mesh& mesh, float creaseDegrees) {
    const std::vector<std::uint32_t> weld = weldByPosition(mesh);
    mesh.normals.assign(mesh.positions.size(), glm::vec3(0));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const glm::vec3 normal = faceNormalOf(mesh, first);
        const glm::vec3 angles = normal == glm::vec3(0) ? normal : anglesOf(mesh, first);
        for (std::size_t corner = 0; corner < 3; ++corner)
            mesh.normals[weld[mesh.indices[first + corner]]] += normal * angles[int(corner)];
    }
    for (std::size_t vertex = 0; vertex < weld.size(); ++vertex)
        mesh.normals[vertex] = orUp(directionOf(mesh.normals[weld[vertex]]));

    const float halfCreaseCosine = std::cos(glm::radians(creaseDegrees / 2));
    std::vector<bool> creased(weld.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const glm::vec3 normal = faceNormalOf(mesh, first);
        for (const std::uint32_t vertex : std::span(mesh.indices).subspan(first, 3)) {
            if (normal != glm::vec3(0) && glm::dot(normal, mesh.normals[vertex]) < halfCreaseCosine)
                creased[weld[vertex]] = true;
        }
    }
    std::vector<std::pair<std::uint32_t, std::size_t>> creasedCorners;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (creased[weld[mesh.indices[i]]])
            creasedCorners.emplace_back(weld[mesh.indices[i]], i);
    }
    std::ranges::sort(creasedCorners);
    std::vector<std::size_t> fan;
    for (std::size_t i = 0; i < creasedCorners.size(); ++i) {
        fan.push_back(creasedCorners[i].second);
        if (i + 1 == creasedCorners.size() || creasedCorners[i + 1].first != creasedCorners[i].first) {
            splitAtCrease(mesh, fan, std::cos(glm::radians(creaseDegrees)));
            fan.clear();
        }
    }
}

std::vector<glm::vec3> weldedNormals(const Mesh& mesh) {
    const std::vector<std::uint32_t> weld = weldByPosition(mesh);
    std::vector<glm::vec4> sums(weld.size(), glm::vec4(0));
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint32_t vertex = mesh.indices[i];
        sums[weld[vertex]] += glm::vec4(mesh.normals[vertex], 1) * cornerAt(mesh, i).angle;
    }
    std::vector<glm::vec3> welded(weld.size());
    for (std::size_t vertex = 0; vertex < weld.size(); ++vertex) {
        const glm::vec4 sum = sums[weld[vertex]];
        // The mean's length is the mean cosine to the faces. The floor keeps a spike from growing without bound.
        const float cosine = sum.w > 0 ? glm::length(glm::vec3(sum)) / sum.w : 0;
        welded[vertex] = cosine > 1e-3F ? directionOf(sum) / std::max(cosine, 0.5F) : mesh.normals[vertex];
    }
    return welded;
}

std::vector<glm::vec4> computeTangents(const Mesh& mesh) {
    std::vector<glm::vec3> alongU(mesh.positions.size(), glm::vec3(0));
    std::vector<glm::vec3> alongV = alongU;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::uint32_t* v = &mesh.indices[i];
        const glm::vec3 e1 = mesh.positions[v[1]] - mesh.positions[v[0]];
        const glm::vec3 e2 = mesh.positions[v[2]] - mesh.positions[v[0]];
        const glm::vec2 t1 = mesh.uvs[v[1]] - mesh.uvs[v[0]];
        const glm::vec2 t2 = mesh.uvs[v[2]] - mesh.uvs[v[0]];
        const float sign = t1.x * t2.y < t2.x * t1.y ? -1 : 1;
        for (int corner = 0; corner < 3; ++corner) {
            alongU[v[corner]] += directionOf(e1 * t2.y - e2 * t1.y) * sign;
            alongV[v[corner]] += directionOf(e2 * t1.x - e1 * t2.x) * sign;
        }
    }
    std::vector<glm::vec4> tangents(alongU.size());
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        const glm::vec3 normal = mesh.normals[i];
        glm::vec3 tangent = directionOf(alongU[i] - normal * glm::dot(normal, alongU[i]));
        if (tangent == glm::vec3(0))
            tangent =
                directionOf(glm::cross(std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0), normal));
        tangents[i] = {tangent, glm::dot(glm::cross(normal, tangent), alongV[i]) < 0 ? -1 : 1};
    }
    return tangents;
}

} // namespace toon
