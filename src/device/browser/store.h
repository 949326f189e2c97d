#pragma once

#include "base/cache.h"
#include "device/browser/page.h"
#include "device/gl/terms.h"
#include "device/surface_pool.h"

namespace toon::browser {

struct Program : Linked {
    Object object;
    /// Of each uniform outside a block.
    std::map<std::string, Object> locations;
};

struct Surface : plan::Target {
    /// A texture, or with MSAA a renderbuffer.
    Object object;
};

using Surfaces = SurfacePool<Surface>::Surfaces;

/// What frames share in the page, so that each program is compiled and each buffer sent once.
class Store {
public:
    explicit Store(Page& page) : page(page) {}

    std::shared_ptr<const Program> program(const plan::Program& source);
    /// `kind` is GL_ARRAY_BUFFER or GL_ELEMENT_ARRAY_BUFFER. The buffer is left bound there.
    Object bind(GLenum kind, const plan::Buffer& source);
    Object texture(const plan::Texture& source, const gl::UniformType& sampler, const Place& place);
    Object sampler(const gl::SamplerParameters& parameters);
    Surfaces surfacesFor(const plan::FramePlan& plan);

    Page& page;

private:
    Program link(const plan::Program& source);
    Surface createSurface(const plan::Target& target, const Place& place);

    /// A phone has little memory, and ends a page that takes too much.
    static constexpr std::size_t bytesKept = std::size_t{128} << 20;

    Cache<Program, Digest> programs{256};
    Cache<Object, std::pair<Digest, GLenum>> buffers{bytesKept};
    Cache<Object, std::pair<Digest, GLenum>> textures{bytesKept};
    std::map<gl::SamplerParameters, Object> samplers;
    SurfacePool<Surface> surfaces;
};

} // namespace toon::browser
