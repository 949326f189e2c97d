#pragma once

#include "device/gl/uniform_type.h"
#include "plan/frame_plan.h"

// A plan's words as OpenGL's constants, which are WebGL's too. Nothing here calls OpenGL.
namespace toon::gl {

GLenum termOf(DepthTest test);
GLenum termOf(Blend::Factor factor);
GLenum termOf(Blend::Operation operation);
GLenum termOf(Stencil::Action action);

struct Layout {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

Layout layoutOf(Format format);
GLenum attachmentOfDepth(Format format);

/// How a texture is stored for a sampler of some type.
struct TextureShape {
    Layout layout;
    int width = 0;
    int height = 0;
    /// Faces or layers.
    std::size_t images = 1;
    bool isCube = false;
    bool isStack = false;
    bool hasMipmaps = false;
};

/// Throws if the images do not suit the sampler, or have a side past `largest`.
TextureShape shapeOf(const plan::Texture& source, const UniformType& sampler, int largest, const Place& place);

/// One of the shape's images, with its rows in OpenGL's order.
Image imageOf(const plan::Texture& source, const TextureShape& shape, std::size_t index);

using SamplerParameters = std::vector<std::pair<GLenum, GLint>>;
SamplerParameters parametersOf(const plan::Value& value, const UniformType& sampler);

} // namespace toon::gl
