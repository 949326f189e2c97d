#pragma once

#include "base/cache.h"
#include "device/gl/program.h"
#include "device/gl/surface.h"
#include "device/gl/uniform_type.h"
#include "device/surface_pool.h"

namespace toon::gl {

using Surfaces = SurfacePool<Surface>::Surfaces;

/// What frames share on one context, so that each program is compiled and each buffer uploaded once.
class Store {
public:
    explicit Store(std::size_t programsKept) : programs(programsKept) {}

    std::shared_ptr<const Program> program(const plan::Draw& draw);
    /// `kind` is GL_ARRAY_BUFFER or GL_ELEMENT_ARRAY_BUFFER. The buffer is left bound there.
    std::shared_ptr<const Buffer> bind(GLenum kind, const plan::Buffer& source);
    std::shared_ptr<const Texture> texture(const plan::Texture& source, const UniformType& sampler, const Place& place);

    Surfaces surfacesFor(const plan::FramePlan& plan);

private:
    struct SizedBuffer {
        Buffer buffer;
        std::size_t bytes = 0;
    };
    static constexpr std::size_t bytesKept = std::size_t{512} << 20;

    Cache<Program, Digest> programs;
    Cache<SizedBuffer, std::pair<Digest, GLenum>> buffers{bytesKept};
    Cache<Texture, std::pair<Digest, GLenum>> textures{bytesKept};
    SurfacePool<Surface> surfaces;
};

} // namespace toon::gl
