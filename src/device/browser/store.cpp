#include "device/browser/store.h"

namespace toon::browser {

Program Store::link(const plan::Program& source) {
    if (const Line& version = source.vertex.front(); version.text != "#version 300 es")
        throw Unsupported(version.place, "WebGL 2 has only GLSL ES 3.00, and this needs {}", version.text);
    const Object object = page.create("createProgram");
    page.calls.report("link", object, Data{"text", flatten(source.vertex)}, Data{"text", flatten(source.fragment)});
    Program program{page.send().linked(0), object};
    using enum Linked::Stage;
    if (program.failed == Link)
        throw Error(locateLinkErrors(program.log, source.vertex, source.fragment, source.place));
    if (program.failed != None)
        throw Error(
            locateErrors(program.log, program.failed == Vertex ? source.vertex : source.fragment, source.place));
    for (const gl::ActiveUniform& uniform : program.interface.uniforms) {
        if (uniform.block < 0)
            page.calls.keep(program.locations[uniform.name] = page.newObject(), "getUniformLocation", object,
                            Data{"text", uniform.name});
    }
    return program;
}

std::shared_ptr<const Program> Store::program(const plan::Program& source) {
    return programs.get(source.text, [&] { return link(source); });
}

Object Store::bind(GLenum kind, const plan::Buffer& source) {
    std::size_t size = 0;
    const auto upload = [&] {
        const plan::Buffer::Bytes bytes = source.read();
        size = bytes.view.size();
        Object buffer = page.create("createBuffer");
        page.calls("bindBuffer", kind, buffer);
        page.calls("bufferData", kind, Data{"Uint8Array", bytes.view}, GL_STATIC_DRAW);
        return buffer;
    };
    Object buffer = *buffers.get({source.digest, kind}, upload, [&](const Object&) { return size + 4096; });
    page.calls("bindBuffer", kind, buffer);
    return buffer;
}

Object Store::texture(const plan::Texture& source, const gl::UniformType& sampler, const Place& place) {
    const gl::TextureShape shape = gl::shapeOf(source, sampler, page.description.largestSide, place);
    const auto upload = [&] {
        const GLenum target = sampler.textureTarget;
        const auto [internal, format, type] = shape.layout;
        Object texture = page.create("createTexture");
        page.calls("bindTexture", target, texture);
        if (shape.isStack)
            page.calls("texImage3D", target, 0, internal, shape.width, shape.height, shape.images, 0, format, type,
                       Object());
        for (std::size_t i = 0; i < shape.images; ++i) {
            const Image image = gl::imageOf(source, shape, i);
            const Data pixels{type == GL_FLOAT ? "Float32Array" : (type == GL_BYTE ? "Int8Array" : "Uint8Array"),
                              bytesOf(image.pixels())};
            if (shape.isStack)
                page.calls("texSubImage3D", target, 0, 0, 0, i, shape.width, shape.height, 1, format, type, pixels);
            else
                page.calls("texImage2D", shape.isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + i : target, 0, internal,
                           shape.width, shape.height, 0, format, type, pixels);
        }
        if (shape.hasMipmaps)
            page.calls("generateMipmap", target);
        return texture;
    };
    return *textures.get({source.digest, sampler.id}, upload, [&](const Object&) {
        return shape.images * source.layers.front().pixels().size_bytes() + 65536;
    });
}

Object Store::sampler(const gl::SamplerParameters& parameters) {
    Object& sampler = samplers[parameters];
    if (!sampler) {
        sampler = page.create("createSampler");
        for (const auto& [name, setting] : parameters)
            page.calls("samplerParameteri", sampler, name, setting);
    }
    return sampler;
}

Surface Store::createSurface(const plan::Target& target, const Place& place) {
    const auto [internal, format, type] = gl::layoutOf(target.format);
    const glm::ivec2 size = target.size;
    if (const int largest = page.description.largestSide; std::max(size.x, size.y) > largest)
        throw Unsupported(place, "{}x{} is past this browser's limit of {} a side", size.x, size.y, largest);
    if (type == GL_FLOAT && !page.description.extensions.contains("EXT_color_buffer_float"))
        throw Unsupported(place, "this browser's WebGL lacks EXT_color_buffer_float, which a float target needs");
    Surface surface{target, page.create(target.samples == 1 ? "createTexture" : "createRenderbuffer")};
    if (target.samples == 1) {
        page.calls("bindTexture", GL_TEXTURE_2D, surface.object);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            page.calls("texParameteri", GL_TEXTURE_2D, filter, GL_NEAREST);
        page.calls("texStorage2D", GL_TEXTURE_2D, 1, internal, size.x, size.y);
        page.sendChecked(place, "making a target");
        return surface;
    }
    page.calls("bindRenderbuffer", GL_RENDERBUFFER, surface.object);
    page.calls("renderbufferStorageMultisample", GL_RENDERBUFFER, target.samples, internal, size.x, size.y);
    page.calls.report("getError");
    page.calls.report("getRenderbufferParameter", GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES);
    const Reply reply = page.send();
    if (reply.number(0) == GL_OUT_OF_MEMORY)
        throw Error(place, "the device ran out of memory while making a multisampled target");
    // A driver may round the count up, which would be another picture and another time.
    if (reply.number(0) != GL_NO_ERROR || reply.number(1) != target.samples)
        throw Unsupported(place, "this browser's WebGL has no {}x MSAA", target.samples);
    return surface;
}

Surfaces Store::surfacesFor(const plan::FramePlan& plan) {
    return surfaces.take(plan.targets, [&](const plan::Target& target) { return createSurface(target, plan.place); });
}

} // namespace toon::browser
