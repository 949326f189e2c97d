#pragma once

#include <glad/gl.h>

#include <span>
#include <string_view>

namespace toon::gl {

struct UniformType {
    enum class Base { Float, Int, Unsigned, Bool };

    GLenum id;
    std::string_view name;
    /// For a sampler, what it returns.
    Base base;
    int rows = 1;
    int columns = 1;
    /// For a sampler, the kind of texture; otherwise 0.
    GLenum textureTarget = 0;

    [[nodiscard]] std::size_t components() const { return std::size_t(rows) * std::size_t(columns); }
};

/// Null for a type that GLSL ES 3.00 lacks.
const UniformType* findUniformType(GLenum id);

/// Sets a uniform of the current program. `words` are floats or integers, as the type has them.
void setUniform(GLint location, const UniformType& type, std::span<const GLuint> words);

} // namespace toon::gl
