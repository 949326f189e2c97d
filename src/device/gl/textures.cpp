#include "device/gl/textures.h"

#include "device/gl/driver.h"
#include "device/gl/terms.h"

namespace toon::gl {

Texture uploadTexture(const plan::Texture& source, const UniformType& sampler, const Place& place) {
    const TextureShape shape = shapeOf(source, sampler, integer(GL_MAX_TEXTURE_SIZE), place);
    const GLenum target = sampler.textureTarget;
    const auto [internal, format, type] = shape.layout;
    Texture texture = Texture::create();
    glBindTexture(target, texture.id());
    if (shape.isStack)
        glTexImage3D(target, 0, GLint(internal), shape.width, shape.height, GLsizei(shape.images), 0, format, type,
                     nullptr);
    for (std::size_t i = 0; i < shape.images; ++i) {
        const Image image = imageOf(source, shape, i);
        const Pixel* pixels = image.pixels().data();
        if (shape.isStack)
            glTexSubImage3D(target, 0, 0, 0, GLint(i), shape.width, shape.height, 1, format, type, pixels);
        else if (target == GL_TEXTURE_1D)
            glTexImage1D(target, 0, GLint(internal), shape.width, 0, format, type, pixels);
        else
            glTexImage2D(shape.isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + GLenum(i) : target, 0, GLint(internal),
                         shape.width, shape.height, 0, format, type, pixels);
    }
    if (shape.hasMipmaps)
        glGenerateMipmap(target);
    throwIfFailed(place, "uploading a texture");
    return texture;
}

Sampler createSampler(const plan::Value& value, const UniformType& sampler) {
    Sampler result = Sampler::create();
    for (const auto& [name, setting] : parametersOf(value, sampler))
        glSamplerParameteri(result.id(), name, setting);
    return result;
}

} // namespace toon::gl
