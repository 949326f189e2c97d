#pragma once

#include <glad/gl.h>

#include <utility>

namespace toon::gl {

/// Owns one OpenGL object. Id 0 is empty.
template <typename Kind>
class Handle {
public:
    Handle() = default;
    explicit Handle(GLuint id) : name(id) {}
    Handle(Handle&& other) noexcept : name(std::exchange(other.name, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name, other.name);
        return *this;
    }
    ~Handle() {
        if (name != 0)
            Kind::destroy(name);
    }

    static Handle create() { return Handle(Kind::create()); }
    [[nodiscard]] GLuint id() const { return name; }

private:
    GLuint name = 0;
};

/// Objects of the glGen*/glDelete* pattern.
template <auto& generate, auto& remove>
struct Generated {
    static GLuint create() {
        GLuint id = 0;
        generate(1, &id);
        return id;
    }
    static void destroy(GLuint id) { remove(1, &id); }
};

template <auto& remove>
struct Created {
    static void destroy(GLuint id) { remove(id); }
};

using Buffer = Handle<Generated<glGenBuffers, glDeleteBuffers>>;
using Framebuffer = Handle<Generated<glGenFramebuffers, glDeleteFramebuffers>>;
using Query = Handle<Generated<glGenQueries, glDeleteQueries>>;
using Renderbuffer = Handle<Generated<glGenRenderbuffers, glDeleteRenderbuffers>>;
using Sampler = Handle<Generated<glGenSamplers, glDeleteSamplers>>;
using Texture = Handle<Generated<glGenTextures, glDeleteTextures>>;
using VertexArray = Handle<Generated<glGenVertexArrays, glDeleteVertexArrays>>;
using Shader = Handle<Created<glDeleteShader>>;
using ProgramHandle = Handle<Created<glDeleteProgram>>;

} // namespace toon::gl
