#pragma once

#include "device/gl/handle.h"
#include "shader/source.h"

namespace toon::gl {

struct ActiveUniform {
    /// Without the "[0]" of an array.
    std::string name;
    GLenum type = 0;
    int count = 1;
    bool isArray = false;
    GLint location = -1;
    /// The rest is for members of a uniform block; otherwise `block` is -1.
    GLint block = -1;
    GLint offset = 0;
    GLint arrayStride = 0;
    GLint matrixStride = 0;
    GLint rowMajor = 0;
};

struct ActiveAttribute {
    std::string name;
    GLint location = -1;
};

/// A linked program, and what it needs to be given. Block i is bound to binding point i.
struct Program {
    ProgramHandle handle;
    std::vector<ActiveUniform> uniforms;
    std::vector<GLint> blockSizes;
    std::vector<ActiveAttribute> attributes;
    double compileMilliseconds = 0;
};

/// Throws with the user's file and line. `place` takes the blame for what has no line.
Program linkProgram(const Source& vertex, const Source& fragment, const Place& place);

} // namespace toon::gl
