#pragma once

#include "scene/scene.h"
#include "shader/pass.h"

namespace toon {

/// What the dialect's engine would set for this pass. `size` is that of its target, `bounds` the mesh's sphere.
Uniforms engineUniforms(const Pass& pass, const Scene& scene, glm::ivec2 size, const glm::dvec4& bounds);

/// What it would set for a part with these joints.
Uniforms skinUniforms(Dialect dialect, const std::vector<glm::mat4>& joints);

/// What Cocos sets for a pass that is drawn once for each further light.
Uniforms lampUniforms(const Pass& pass, const Lamp& lamp);

/// For each name that the dialect gives a vertex input, what of a mesh it reads: "position", "normal", "uv", "color",
/// "tangent", "weldedNormal", "instanceMatrix", "instanceColor", or a channel of a model file.
std::map<std::string, std::string, std::less<>> inputsOf(const Pass& pass);

/// Cocos puts UV (0, 0) at an image's top left; the others at its bottom left.
inline bool uvStartsAtTop(Dialect dialect) {
    return dialect == Dialect::Cocos;
}

} // namespace toon
