#include "device/gl/store.h"

#include "device/gl/textures.h"

namespace toon::gl {

std::shared_ptr<const Program> Store::program(const plan::Draw& draw) {
    const plan::Program& source = *draw.program;
    // Values stay in a program. Where a draw relies on an initialiser, it must not get one that another has set.
    Hasher key;
    key.add(source.text);
    for (const auto& [name, declaration] : source.declarations) {
        if (declaration.hasInitializer && draw.shared) {
            const auto next = draw.shared->lower_bound(name);
            key.add(next != draw.shared->end() && next->first.starts_with(name) ? next->first : "",
                    draw.own.contains(name));
        }
    }
    return programs.get(key.digest(), [&] { return linkProgram(source.vertex, source.fragment, source.place); });
}

std::shared_ptr<const Buffer> Store::bind(GLenum kind, const plan::Buffer& source) {
    const auto upload = [&] {
        const plan::Buffer::Bytes bytes = source.read();
        SizedBuffer made{Buffer::create(), bytes.view.size()};
        glBindBuffer(kind, made.buffer.id());
        glBufferData(kind, GLsizeiptr(made.bytes), bytes.view.data(), GL_STATIC_DRAW);
        return made;
    };
    const auto sized =
        buffers.get({source.digest, kind}, upload, [](const SizedBuffer& each) { return each.bytes + 4096; });
    glBindBuffer(kind, sized->buffer.id());
    return {sized, &sized->buffer};
}

std::shared_ptr<const Texture> Store::texture(const plan::Texture& source, const UniformType& sampler,
                                              const Place& place) {
    return textures.get(
        {source.digest, sampler.id}, [&] { return uploadTexture(source, sampler, place); },
        [&](const Texture&) { return source.layers.size() * source.layers.front().pixels().size_bytes() + 65536; });
}

Surfaces Store::surfacesFor(const plan::FramePlan& plan) {
    return surfaces.take(plan.targets, [&](const plan::Target& target) { return createSurface(target, plan.place); });
}

} // namespace toon::gl
