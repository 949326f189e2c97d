#include "support/raster.h"

#include <glm/glm.hpp>

#include <array>

namespace toon {

glm::dvec3 Eye::project(const glm::dvec3& point) const {
    const glm::dvec3 back = glm::normalize(position);
    const glm::dvec3 right = glm::normalize(glm::cross({0, 1, 0}, back));
    const double depth = glm::dot(position - point, back);
    const double scale = size.y / 2.0 / (fovDegrees > 0 ? depth * std::tan(glm::radians(fovDegrees / 2)) : reach);
    return {size.x / 2.0 + scale * glm::dot(point, right),
            size.y / 2.0 - scale * glm::dot(point, glm::cross(back, right)), depth};
}

std::vector<std::optional<Hit>> rasterise(const Mesh& mesh, const Eye& eye, Faces faces, glm::dvec2 shift) {
    std::vector<glm::dvec3> projected;
    projected.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions)
        projected.push_back(eye.project(position) + glm::dvec3(shift, 0));
    const auto side = [](glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
        return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
    };

    std::vector<std::optional<Hit>> hits(std::size_t(eye.size.x) * std::size_t(eye.size.y));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::array index{mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]};
        const std::array p{projected[index[0]], projected[index[1]], projected[index[2]]};
        const double area = side(p[0], p[1], p[2]);
        if (area == 0 || faces == (area > 0 ? Faces::Back : Faces::Front))
            continue;
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(p[0], glm::min(p[1], p[2])) + 0.5), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(p[0], glm::max(p[1], p[2])) - 0.5), eye.size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::dvec2 centre(x + 0.5, y + 0.5);
                glm::dvec3 weight =
                    glm::dvec3(side(p[1], p[2], centre), side(p[2], p[0], centre), side(p[0], p[1], centre)) / area;
                if (weight.x < 0 || weight.y < 0 || weight.z < 0)
                    continue;
                if (eye.fovDegrees > 0)
                    weight /= glm::dvec3(p[0].z, p[1].z, p[2].z);
                weight /= weight.x + weight.y + weight.z;
                Hit hit{.firstIndex = first};
                for (int corner = 0; corner < 3; ++corner) {
                    hit.position += weight[corner] * glm::dvec3(mesh.positions[index[corner]]);
                    hit.normal += weight[corner] * glm::dvec3(mesh.normals[index[corner]]);
                    hit.uv += weight[corner] * glm::dvec2(mesh.uvs[index[corner]]);
                    hit.depth += weight[corner] * p[corner].z;
                }
                hit.normal = glm::normalize(hit.normal);
                auto& nearest = hits[std::size_t(y) * std::size_t(eye.size.x) + std::size_t(x)];
                if (!nearest || hit.depth < nearest->depth)
                    nearest = hit;
            }
        }
    }
    return hits;
}

} // namespace toon
