#pragma once

#include "scene/mesh.h"

#include <span>

namespace toon {

/// Adds the triangles of a polygon of the mesh's vertices, which may be concave.
void addPolygon(Mesh& mesh, std::span<const std::uint32_t> corners);

} // namespace toon
