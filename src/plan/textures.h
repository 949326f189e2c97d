#pragma once

#include "base/cache.h"
#include "plan/frame_plan.h"
#include "scene/mesh.h"
#include "shader/uniform.h"

namespace toon::plan {

/// One row of texels. Each takes the ramp's colour at its centre.
Image rampImage(const TextureSpec& spec);

/// Decodes each image once.
class Textures {
public:
    /// The spec's own images, or with a `part` that part's base colour. `place` is blamed for a missing file.
    std::shared_ptr<const Texture> get(TextureSpec spec, bool startsAtBottom, const MeshPart* part, const Place& place);

private:
    Cache<Texture, Digest> cache{std::size_t{256} << 20};
};

} // namespace toon::plan
