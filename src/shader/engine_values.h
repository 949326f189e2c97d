#pragma once

#include "shader/engine_uniforms.h"

#include <glm/gtc/type_ptr.hpp>

// What the dialects' own engine.cpp files share.
namespace toon {

template <typename Value>
Uniform valueOf(const Value& value) {
    const double* first = glm::value_ptr(value);
    return {.numbers = {first, first + sizeof(Value) / sizeof(double)}};
}

inline glm::dmat3 forNormals(const glm::dmat4& matrix) {
    return glm::transpose(glm::inverse(glm::dmat3(matrix)));
}

/// From the world to a shadow map's texture coordinates and depth.
inline glm::dmat4 shadowMatrix(const View& light) {
    glm::dmat4 halving(0.5);
    halving[3] = {0.5, 0.5, 0.5, 1};
    return halving * light.projection * light.view;
}

/// A texture that is read texel by texel.
inline Uniform dataUniform(std::vector<float> rgba, int width) {
    return {.texture = TextureSpec{.width = width, .filter = Filter::Nearest, .floats = std::move(rgba)}};
}

/// The top three rows of each matrix, one after another.
std::vector<float> rowsOf(const std::vector<glm::mat4>& joints);

/// From where a pass looks, at what size.
struct Viewpoint {
    View view;
    View light;
    glm::dvec2 size;
};

Uniforms glslUniforms(const Scene& scene, const Viewpoint& from);
Uniforms threeJsUniforms(const Pass& pass, const Scene& scene, const Viewpoint& from);
Uniforms cocosUniforms(const Scene& scene, const Viewpoint& from);

Uniforms threeJsSkin(const std::vector<glm::mat4>& joints);
Uniforms cocosSkin(const std::vector<glm::mat4>& joints);

} // namespace toon
