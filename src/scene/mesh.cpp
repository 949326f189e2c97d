#include "scene/mesh.h"

#include "scene/normals.h"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace toon {

glm::vec3 directionOf(const glm::vec3& vector) {
    const double length = glm::length(glm::dvec3(vector));
    return std::isnormal(length) ? glm::vec3(glm::dvec3(vector) / length) : glm::vec3(0);
}

glm::dvec4 boundingSphere(const Mesh& mesh) {
    glm::vec3 low = mesh.positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : mesh.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    const glm::dvec3 centre = (glm::dvec3(low) + glm::dvec3(high)) / 2.0;
    double squared = 0;
    for (const glm::vec3& position : mesh.positions) {
        const glm::dvec3 offset = glm::dvec3(position) - centre;
        squared = std::max(squared, glm::dot(offset, offset));
    }
    return {centre, std::sqrt(squared)};
}

void transformMesh(Mesh& mesh, const glm::dmat4& matrix) {
    if (matrix == glm::dmat4(1))
        return;
    const glm::dmat3 linear(matrix);
    const glm::dmat3 forNormals = glm::transpose(glm::inverse(linear));
    const bool mirrors = glm::determinant(linear) < 0;
    for (glm::vec3& position : mesh.positions)
        position = matrix * glm::dvec4(position, 1);
    for (glm::vec3& normal : mesh.normals)
        normal = directionOf(forNormals * glm::dvec3(normal));
    for (glm::vec4& tangent : mesh.tangents)
        tangent = {directionOf(linear * glm::dvec3(tangent)), mirrors ? -tangent.w : tangent.w};
    for (std::size_t i = 0; mirrors && i < mesh.indices.size(); i += 3)
        std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

void fitToUnitSphere(Mesh& mesh, const glm::dvec4& sphere) {
    for (glm::vec3& position : mesh.positions)
        position = (glm::dvec3(position) - glm::dvec3(sphere)) / sphere.w;
}

glm::dmat4 fitting(const glm::dvec4& sphere) {
    glm::dmat4 matrix(1 / sphere.w);
    matrix[3] = {-glm::dvec3(sphere) / sphere.w, 1};
    return matrix;
}

void append(Mesh& whole, Mesh piece) {
    if (whole.positions.empty()) {
        whole = std::move(piece);
        return;
    }
    const std::size_t before = whole.positions.size();
    const std::size_t added = piece.positions.size();
    if (!whole.colors.empty() || !piece.colors.empty()) {
        whole.colors.resize(before, glm::vec4(1));
        piece.colors.resize(added, glm::vec4(1));
    }
    if (whole.tangents.empty() != piece.tangents.empty()) {
        Mesh& lacking = whole.tangents.empty() ? whole : piece;
        lacking.tangents = computeTangents(lacking);
    }
    for (const auto& [name, channel] : piece.channels)
        whole.channels.try_emplace(name, Channel{channel.components});
    for (auto& [name, channel] : whole.channels) {
        channel.values.resize((before + added) * channel.components);
        const Channel& own = piece.channels[name];
        for (std::size_t i = 0; i < own.values.size(); ++i) {
            if (i % own.components < channel.components)
                channel.values[(before + i / own.components) * channel.components + i % own.components] = own.values[i];
        }
    }
    for (std::uint32_t& index : piece.indices)
        index += std::uint32_t(before);
    const auto extend = [&](auto member) {
        (whole.*member).insert((whole.*member).end(), (piece.*member).begin(), (piece.*member).end());
    };
    extend(&Mesh::positions);
    extend(&Mesh::normals);
    extend(&Mesh::uvs);
    extend(&Mesh::colors);
    extend(&Mesh::tangents);
    extend(&Mesh::indices);
}

void mendNormals(Mesh& mesh) {
    if (std::ranges::count(mesh.normals, glm::vec3(0)) > std::ssize(mesh.normals) / 100)
        mesh.normals.clear();
    std::ranges::replace(mesh.normals, glm::vec3(0), glm::vec3(0, 1, 0));
}

} // namespace toon
