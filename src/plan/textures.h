#pragma once

#include "base/cache.h"
#include "plan/frame_plan.h"
#include "scene/material.h"
#include "scene/mesh.h"
#include "shader/uniform.h"

namespace toon::plan {

/// One row of texels. Each takes the ramp's colour at its centre.
Image rampImage(const TextureSpec& spec);

/// Decodes each image once.
class Textures {
public:
    /// A fault is kept in the value, as it counts only if the linked program samples it. A target is left to be named.
    Value valueOf(const Uniform& uniform, bool startsAtBottom);
    /// A material's texture, as the uniform that reads it wants it. `tint` is a linear colour to multiply its sRGB
    /// texels by. With no image it is white.
    Value valueOf(const MaterialTexture& texture, const Uniform& uniform, bool startsAtBottom,
                  std::optional<glm::dvec4> tint);

private:
    std::shared_ptr<const Texture> get(Hasher key, Texture form, const std::function<std::vector<Image>()>& load);

    Cache<Texture, Digest> cache{std::size_t{256} << 20};
};

} // namespace toon::plan
