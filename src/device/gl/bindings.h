#pragma once

#include "device/gl/uniform_type.h"
#include "plan/frame_plan.h"

// Matches a draw's values with what its linked program reads. It calls no OpenGL, so it serves WebGL too.
namespace toon::gl {

struct ActiveUniform {
    /// Without the "[0]" of an array.
    std::string name;
    GLenum type = 0;
    int count = 1;
    bool isArray = false;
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

/// What a linked program needs to be given. Block i is bound to binding point i.
struct Interface {
    std::vector<ActiveUniform> uniforms;
    std::vector<GLint> blockSizes;
    std::vector<ActiveAttribute> attributes;

    /// `uniform` is named as the driver lists it.
    void add(ActiveUniform uniform);
};

/// The targets that a device can read through a filter.
struct Filtering {
    bool ofDepth = true;
    bool ofFullFloats = true;
};

struct Bindings {
    struct Numbers {
        std::string name;
        const UniformType* type;
        /// Floats or integers, as the type has them.
        std::vector<GLuint> words;
    };
    struct Unit {
        const UniformType* type;
        const plan::Value* value;
    };

    /// A sampler is here too, as the int that names its unit.
    std::vector<Numbers> numbers;
    std::vector<Unit> units;
    std::vector<std::vector<GLuint>> blocks;
};

/// Throws if a value is missing or does not fit.
Bindings bindingsOf(const Interface& program, const plan::Draw& draw, std::span<const plan::Target> targets,
                    Filtering filtering);

/// Throws if the draw has nothing sound for this attribute.
const plan::VertexInput& inputFor(const std::string& attribute, const plan::Draw& draw);

/// The arguments of glVertexAttribPointer that vary.
struct Pointer {
    GLuint location;
    GLint components;
    GLsizei stride;
    std::size_t offset;
};

/// A matrix takes a location for each column.
std::vector<Pointer> pointersTo(const plan::VertexInput& input, GLint location);

} // namespace toon::gl
