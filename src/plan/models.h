#pragma once

#include "base/cache.h"
#include "plan/frame_plan.h"
#include "scene/mesh.h"
#include "shader/engine_uniforms.h"
#include "suite/suite.h"

namespace toon::plan {

/// A mesh that is ready to go into plans.
struct Model {
    explicit Model(Mesh source);

    /// An attribute that has to be computed is so only when a device reads it.
    [[nodiscard]] VertexInput input(Attribute attribute) const;

    std::shared_ptr<const Mesh> mesh;
    glm::dvec4 bounds;
    Buffer indices;
    /// The stamp of each file that it was read from, by its path from the model's folder.
    std::map<std::string, std::string> stamps;

private:
    std::array<Digest, attributeCount> digests;
};

Mesh loadMesh(const MeshSpec& spec, bool fit);

/// Loads each model once, even where revisions hold it under several paths.
class Models {
public:
    std::shared_ptr<const Model> get(const MeshSpec& spec, bool fit);

    /// One triangle that covers the viewport, with UVs from 0 to 1 across it.
    static std::shared_ptr<const Model> fullscreen();

private:
    Cache<Model, Digest> cache{std::size_t{512} << 20};
};

} // namespace toon::plan
