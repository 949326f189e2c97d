// Ear clipping. A convex polygon becomes a fan from its first corner.
#include "scene/formats/polygon.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace toon {

void addPolygon(Mesh& mesh, std::span<const std::uint32_t> corners) {
    if (corners.size() <= 3) {
        mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.size() == 3 ? corners.end() : corners.begin());
        return;
    }
    const std::vector<glm::vec3>& at = mesh.positions;
    glm::vec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal += glm::cross(at[corners[i - 1]] - at[corners[0]], at[corners[i]] - at[corners[0]]);
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return glm::dot(normal, glm::cross(at[b] - at[a], at[c] - at[a]));
    };
    bool isConvex = true;
    for (std::size_t i = 0, count = corners.size(); i < count; ++i)
        isConvex = isConvex && turn(corners[i], corners[(i + 1) % count], corners[(i + 2) % count]) >= 0;

    // Past this the search for ears would take too long. Only a cap of a finely turned cylinder has so many.
    constexpr std::size_t mostToClip = 2000;
    std::vector<std::uint32_t> rest;
    if (!isConvex && corners.size() <= mostToClip) {
        rest.assign(corners.begin(), corners.end());
        for (std::size_t i = 0, misses = 0; rest.size() > 3 && misses < rest.size(); i = (i + 1) % rest.size()) {
            const std::size_t tip = (i + 1) % rest.size();
            const std::array ear{rest[i], rest[tip], rest[(i + 2) % rest.size()]};
            const auto isInside = [&](std::uint32_t point) {
                return std::ranges::none_of(ear, [&](std::uint32_t own) { return at[own] == at[point]; }) &&
                       turn(ear[0], ear[1], point) >= 0 && turn(ear[1], ear[2], point) >= 0 &&
                       turn(ear[2], ear[0], point) >= 0;
            };
            ++misses;
            if (turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(rest, isInside)) {
                mesh.indices.insert(mesh.indices.end(), ear.begin(), ear.end());
                rest.erase(rest.begin() + std::ptrdiff_t(tip));
                misses = 0;
            }
        }
        corners = rest;
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {corners[0], corners[i - 1], corners[i]});
}

} // namespace toon
