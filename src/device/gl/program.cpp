#include "device/gl/program.h"

#include "base/stopwatch.h"

#include <array>

namespace toon::gl {
namespace {

GLint property(auto query, GLuint object, GLenum name) {
    GLint value = 0;
    query(object, name, &value);
    return value;
}

std::string infoLog(auto query, auto read, GLuint object) {
    std::string log(std::size_t(property(query, object, GL_INFO_LOG_LENGTH)) + 1, '\0');
    GLsizei length = 0;
    read(object, GLsizei(log.size()), &length, log.data());
    return log.substr(0, std::size_t(length));
}

Shader compile(GLenum stage, const Source& source, const Place& place) {
    Shader shader(glCreateShader(stage));
    const std::string text = flatten(source);
    const char* start = text.c_str();
    glShaderSource(shader.id(), 1, &start, nullptr);
    glCompileShader(shader.id());
    if (property(glGetShaderiv, shader.id(), GL_COMPILE_STATUS) == GL_FALSE)
        throw Error(locateErrors(infoLog(glGetShaderiv, glGetShaderInfoLog, shader.id()), source, place));
    return shader;
}

void reflect(Program& program) {
    const GLuint id = program.handle.id();
    std::array<char, 1024> name{};
    for (GLuint i = 0; i < GLuint(property(glGetProgramiv, id, GL_ACTIVE_UNIFORMS)); ++i) {
        ActiveUniform uniform;
        glGetActiveUniform(id, i, GLsizei(name.size()), nullptr, &uniform.count, &uniform.type, name.data());
        uniform.name = name.data();
        glGetActiveUniformsiv(id, 1, &i, GL_UNIFORM_BLOCK_INDEX, &uniform.block);
        glGetActiveUniformsiv(id, 1, &i, GL_UNIFORM_OFFSET, &uniform.offset);
        glGetActiveUniformsiv(id, 1, &i, GL_UNIFORM_ARRAY_STRIDE, &uniform.arrayStride);
        glGetActiveUniformsiv(id, 1, &i, GL_UNIFORM_MATRIX_STRIDE, &uniform.matrixStride);
        glGetActiveUniformsiv(id, 1, &i, GL_UNIFORM_IS_ROW_MAJOR, &uniform.rowMajor);
        program.add(std::move(uniform));
    }
    for (GLuint i = 0; i < GLuint(property(glGetProgramiv, id, GL_ACTIVE_UNIFORM_BLOCKS)); ++i) {
        glGetActiveUniformBlockiv(id, i, GL_UNIFORM_BLOCK_DATA_SIZE, &program.blockSizes.emplace_back());
        glUniformBlockBinding(id, i, i);
    }
    for (GLuint i = 0; i < GLuint(property(glGetProgramiv, id, GL_ACTIVE_ATTRIBUTES)); ++i) {
        GLint count = 0;
        GLenum type = 0;
        glGetActiveAttrib(id, i, GLsizei(name.size()), nullptr, &count, &type, name.data());
        if (const GLint location = glGetAttribLocation(id, name.data()); location >= 0)
            program.attributes.push_back({name.data(), location});
    }
}

} // namespace

Program linkProgram(const Source& vertex, const Source& fragment, const Place& place) {
    const Stopwatch stopwatch;
    Program program{{}, ProgramHandle(glCreateProgram())};
    const GLuint id = program.handle.id();
    glAttachShader(id, compile(GL_VERTEX_SHADER, vertex, place).id());
    glAttachShader(id, compile(GL_FRAGMENT_SHADER, fragment, place).id());
    glLinkProgram(id);
    if (property(glGetProgramiv, id, GL_LINK_STATUS) == GL_FALSE)
        throw Error(locateLinkErrors(infoLog(glGetProgramiv, glGetProgramInfoLog, id), vertex, fragment, place));
    program.compileMilliseconds = stopwatch.seconds() * 1e3;
    reflect(program);
    return program;
}

} // namespace toon::gl
