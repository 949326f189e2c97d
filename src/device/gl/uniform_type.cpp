#include "device/gl/uniform_type.h"

#include <algorithm>
#include <array>
#include <vector>

namespace toon::gl {

const UniformType* findUniformType(GLenum id) {
    using enum UniformType::Base;
    static const std::vector<UniformType> types{
        {GL_FLOAT, "float", Float},
        {GL_FLOAT_VEC2, "vec2", Float, 2},
        {GL_FLOAT_VEC3, "vec3", Float, 3},
        {GL_FLOAT_VEC4, "vec4", Float, 4},
        {GL_INT, "int", Int},
        {GL_INT_VEC2, "ivec2", Int, 2},
        {GL_INT_VEC3, "ivec3", Int, 3},
        {GL_INT_VEC4, "ivec4", Int, 4},
        {GL_UNSIGNED_INT, "uint", Unsigned},
        {GL_UNSIGNED_INT_VEC2, "uvec2", Unsigned, 2},
        {GL_UNSIGNED_INT_VEC3, "uvec3", Unsigned, 3},
        {GL_UNSIGNED_INT_VEC4, "uvec4", Unsigned, 4},
        {GL_BOOL, "bool", Bool},
        {GL_BOOL_VEC2, "bvec2", Bool, 2},
        {GL_BOOL_VEC3, "bvec3", Bool, 3},
        {GL_BOOL_VEC4, "bvec4", Bool, 4},
        {GL_FLOAT_MAT2, "mat2", Float, 2, 2},
        {GL_FLOAT_MAT3, "mat3", Float, 3, 3},
        {GL_FLOAT_MAT4, "mat4", Float, 4, 4},
        {GL_FLOAT_MAT2x3, "mat2x3", Float, 3, 2},
        {GL_FLOAT_MAT2x4, "mat2x4", Float, 4, 2},
        {GL_FLOAT_MAT3x2, "mat3x2", Float, 2, 3},
        {GL_FLOAT_MAT3x4, "mat3x4", Float, 4, 3},
        {GL_FLOAT_MAT4x2, "mat4x2", Float, 2, 4},
        {GL_FLOAT_MAT4x3, "mat4x3", Float, 3, 4},
        {GL_SAMPLER_1D, "sampler1D", Float, 1, 1, GL_TEXTURE_1D},
        {GL_SAMPLER_2D, "sampler2D", Float, 1, 1, GL_TEXTURE_2D},
        {GL_SAMPLER_3D, "sampler3D", Float, 1, 1, GL_TEXTURE_3D},
        {GL_SAMPLER_CUBE, "samplerCube", Float, 1, 1, GL_TEXTURE_CUBE_MAP},
        {GL_SAMPLER_2D_ARRAY, "sampler2DArray", Float, 1, 1, GL_TEXTURE_2D_ARRAY},
        {GL_SAMPLER_2D_SHADOW, "sampler2DShadow", Float, 1, 1, GL_TEXTURE_2D},
        {GL_INT_SAMPLER_2D, "isampler2D", Int, 1, 1, GL_TEXTURE_2D},
        {GL_INT_SAMPLER_3D, "isampler3D", Int, 1, 1, GL_TEXTURE_3D},
        {GL_INT_SAMPLER_CUBE, "isamplerCube", Int, 1, 1, GL_TEXTURE_CUBE_MAP},
        {GL_INT_SAMPLER_2D_ARRAY, "isampler2DArray", Int, 1, 1, GL_TEXTURE_2D_ARRAY},
        {GL_UNSIGNED_INT_SAMPLER_2D, "usampler2D", Unsigned, 1, 1, GL_TEXTURE_2D},
        {GL_UNSIGNED_INT_SAMPLER_3D, "usampler3D", Unsigned, 1, 1, GL_TEXTURE_3D},
        {GL_UNSIGNED_INT_SAMPLER_CUBE, "usamplerCube", Unsigned, 1, 1, GL_TEXTURE_CUBE_MAP},
        {GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, "usampler2DArray", Unsigned, 1, 1, GL_TEXTURE_2D_ARRAY}};
    const auto found = std::ranges::find(types, id, &UniformType::id);
    return found == types.end() ? nullptr : &*found;
}

void setUniform(GLint location, const UniformType& type, std::span<const GLuint> words) {
    const auto count = GLsizei(words.size() / type.components());
    const auto* floats = reinterpret_cast<const GLfloat*>(words.data());
    const auto row = std::size_t(type.rows - 1);
    if (type.columns > 1) {
        const std::array setters{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                 glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                                 glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
        setters[std::size_t(type.columns - 2) * 3 + row - 1](location, count, GL_FALSE, floats);
    } else if (type.base == UniformType::Base::Float) {
        std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}[row](location, count, floats);
    } else if (type.base == UniformType::Base::Unsigned) {
        std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}[row](location, count, words.data());
    } else {
        std::array{glUniform1iv, glUniform2iv, glUniform3iv,
                   glUniform4iv}[row](location, count, reinterpret_cast<const GLint*>(words.data()));
    }
}

} // namespace toon::gl
