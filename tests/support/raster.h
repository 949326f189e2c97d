#pragma once

#include "scene/mesh.h"

#include <optional>

namespace toon {

/// The surface that a pixel's centre sees.
struct Hit {
    glm::dvec3 position;
    glm::dvec3 normal;
    glm::dvec2 uv;
    /// Along the view direction.
    double depth;
    /// Where its triangle starts among the indices.
    std::size_t firstIndex;
};

/// A viewpoint that looks at the origin. With no field of view it is orthographic, and `reach` high either way.
struct Eye {
    glm::dvec3 position;
    double fovDegrees = 45;
    double reach = 1;
    glm::ivec2 size{512, 512};

    /// x and y in pixels from the top left, and the depth.
    [[nodiscard]] glm::dvec3 project(const glm::dvec3& point) const;
};

enum class Faces { Front, Back, Both };

/// A rasteriser in double precision that shares no code with the renderer. Rows run from the top.
std::vector<std::optional<Hit>> rasterise(const Mesh& mesh, const Eye& eye, Faces faces, glm::dvec2 shift = {0, 0});

} // namespace toon
