#include "device/gl/textures.h"

#include "device/gl/driver.h"

#include <algorithm>

namespace toon::gl {

Texture uploadTexture(const plan::Texture& source, const UniformType& sampler, const Place& place) {
    const std::vector<Image>& layers = source.layers;
    const GLenum target = sampler.textureTarget;
    const int width = layers.front().width();
    const int height = layers.front().height();
    const bool isCube = target == GL_TEXTURE_CUBE_MAP;
    const bool isStack = target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY;
    if (std::ranges::any_of(layers,
                            [&](const Image& layer) { return layer.width() != width || layer.height() != height; }))
        throw Error(place, "the images of one texture must have one size");
    if (isCube ? width != height || (layers.size() != 6 && layers.size() != 1) : !isStack && layers.size() > 1)
        throw Error(place, "a {} takes {}", sampler.name,
                    isCube ? "six square images: +x, -x, +y, -y, +z, -z" : "one image");
    if (const int largest = integer(GL_MAX_TEXTURE_SIZE); std::max(width, height) > largest)
        throw Unsupported(place, "the texture is past this device's limit of {} a side", largest);

    const bool isFloat = sampler.base == UniformType::Base::Float;
    const bool isSigned = sampler.base == UniformType::Base::Int;
    const GLint colour = source.isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    const GLint internal = isFloat ? colour : (isSigned ? GL_RGBA8I : GL_RGBA8UI);
    const GLenum format = isFloat ? GL_RGBA : GL_RGBA_INTEGER;
    const GLenum type = isSigned ? GL_BYTE : GL_UNSIGNED_BYTE;

    Texture texture = Texture::create();
    glBindTexture(target, texture.id());
    if (isStack)
        glTexImage3D(target, 0, internal, width, height, GLsizei(layers.size()), 0, format, type, nullptr);
    for (std::size_t i = 0; i < (isCube ? 6 : layers.size()); ++i) {
        Image layer = layers[i % layers.size()];
        if (source.startsAtBottom && !isCube)
            layer.flipVertically();
        const Pixel* pixels = layer.pixels().data();
        if (isStack)
            glTexSubImage3D(target, 0, 0, 0, GLint(i), width, height, 1, format, type, pixels);
        else if (target == GL_TEXTURE_1D)
            glTexImage1D(target, 0, internal, width, 0, format, type, pixels);
        else
            glTexImage2D(isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + GLenum(i) : target, 0, internal, width, height, 0,
                         format, type, pixels);
    }
    if (source.hasMipmaps && isFloat)
        glGenerateMipmap(target);
    throwIfFailed(place, "uploading a texture");
    return texture;
}

Sampler createSampler(const plan::Value& value, const UniformType& sampler) {
    constexpr std::array<GLint, 3> minification{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    constexpr std::array<GLint, 3> wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    // A filtered integer texture is incomplete, and reads as black.
    const auto filter = sampler.base == UniformType::Base::Float ? value.filter : Filter::Nearest;
    Sampler result = Sampler::create();
    glSamplerParameteri(result.id(), GL_TEXTURE_MIN_FILTER, minification[std::size_t(filter)]);
    glSamplerParameteri(result.id(), GL_TEXTURE_MAG_FILTER, filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glSamplerParameteri(result.id(), axis, wraps[std::size_t(value.wrap)]);
    if (sampler.id == GL_SAMPLER_2D_SHADOW)
        glSamplerParameteri(result.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return result;
}

} // namespace toon::gl
