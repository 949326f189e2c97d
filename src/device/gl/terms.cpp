#include "device/gl/terms.h"

#include <algorithm>

namespace toon::gl {

GLenum termOf(DepthTest test) {
    return GL_NEVER + GLenum(test);
}

GLenum termOf(Blend::Factor factor) {
    // From GL_SRC_COLOR on, OpenGL numbers the factors in the order of Blend::Factor.
    return factor <= Blend::Factor::One ? GLenum(factor) : GL_SRC_COLOR + GLenum(factor) - 2;
}

GLenum termOf(Blend::Operation operation) {
    constexpr std::array<GLenum, 5> operations{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    return operations[std::size_t(operation)];
}

GLenum termOf(Stencil::Action action) {
    constexpr std::array<GLenum, 8> actions{GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                            GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    return actions[std::size_t(action)];
}

Layout layoutOf(Format format) {
    // In the order of Format.
    constexpr std::array<Layout, 8> layouts{{{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                             {GL_RGBA16F, GL_RGBA, GL_FLOAT},
                                             {GL_RGBA32F, GL_RGBA, GL_FLOAT},
                                             {GL_RG16F, GL_RG, GL_FLOAT},
                                             {GL_RG32F, GL_RG, GL_FLOAT},
                                             {GL_R32F, GL_RED, GL_FLOAT},
                                             {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
                                             {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}}};
    return layouts[std::size_t(format)];
}

GLenum attachmentOfDepth(Format format) {
    return format == Format::Depth ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT;
}

TextureShape shapeOf(const plan::Texture& source, const UniformType& sampler, int largest, const Place& place) {
    const std::vector<Image>& layers = source.layers;
    const int width = layers.front().width() / (source.floatFormat ? 4 : 1);
    const int height = layers.front().height();
    const bool isCube = sampler.textureTarget == GL_TEXTURE_CUBE_MAP;
    const bool isStack = sampler.textureTarget == GL_TEXTURE_3D || sampler.textureTarget == GL_TEXTURE_2D_ARRAY;
    if (std::ranges::any_of(layers, [&](const Image& layer) {
            return layer.width() != layers.front().width() || layer.height() != height;
        }))
        throw Error(place, "the images of one texture must have one size");
    if (isCube ? width != height || (layers.size() != 6 && layers.size() != 1) : !isStack && layers.size() > 1)
        throw Error(place, "a {} takes {}", sampler.name,
                    isCube ? "six square images: +x, -x, +y, -y, +z, -z" : "one image");
    if (std::max(width, height) > largest)
        throw Unsupported(place, "the texture is past this device's limit of {} a side", largest);

    const bool isFloat = sampler.base == UniformType::Base::Float;
    Layout layout{GLenum(source.isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8), GL_RGBA, GL_UNSIGNED_BYTE};
    if (source.floatFormat)
        layout = layoutOf(*source.floatFormat);
    else if (!isFloat)
        layout = sampler.base == UniformType::Base::Int ? Layout{GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE}
                                                        : Layout{GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE};
    return {layout, width, height, isCube ? 6 : layers.size(), isCube, isStack, source.hasMipmaps && isFloat};
}

Image imageOf(const plan::Texture& source, const TextureShape& shape, std::size_t index) {
    Image image = source.layers[index % source.layers.size()];
    if (source.startsAtBottom && !shape.isCube)
        image.flipVertically();
    return image;
}

SamplerParameters parametersOf(const plan::Value& value, const UniformType& sampler) {
    constexpr std::array<GLint, 3> nearestBy{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR};
    constexpr std::array<GLint, 3> wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    Sampling sampling = value.sampling;
    // A filtered integer texture is incomplete, and reads as black.
    if (sampler.base != UniformType::Base::Float)
        sampling.setFilter(Filter::Nearest);
    // Each linear filter follows the nearest one.
    SamplerParameters parameters{
        {GL_TEXTURE_MIN_FILTER, nearestBy[std::size_t(sampling.mipmaps)] + int(sampling.minifiesLinearly)},
        {GL_TEXTURE_MAG_FILTER, sampling.magnifiesLinearly ? GL_LINEAR : GL_NEAREST}};
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        parameters.emplace_back(axis, wraps[std::size_t(sampling.wrap[axis == GL_TEXTURE_WRAP_T ? 1 : 0])]);
    if (sampler.id == GL_SAMPLER_2D_SHADOW)
        parameters.emplace_back(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return parameters;
}

} // namespace toon::gl
