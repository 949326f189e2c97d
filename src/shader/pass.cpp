#include "shader/pass.h"

namespace toon {
namespace {

void add(Hasher& hash, const Defines& defines, const Uniforms& uniforms) {
    hash.add(defines.size(), uniforms.size());
    for (const auto& [name, define] : defines)
        hash.add(name, define.value.has_value(), define.value.value_or(""), define.place.line);
    for (const auto& [name, uniform] : uniforms) {
        const auto& [numbers, texture, trimmable, place, material, isLinear] = uniform;
        hash.add(name, bytesOf(numbers), trimmable, place.file, place.line, isLinear, texture.has_value(),
                 material.has_value());
        if (material) {
            const auto& [key, filter, wrap, isSrgb] = *material;
            hash.add(key, filter ? int(*filter) : -1, wrap ? int(*wrap) : -1, isSrgb ? int(*isSrgb) : -1);
        }
        if (!texture)
            continue;
        const auto& [files, stops, stepped, width, bands, bandsDefine, target, filter, wrap, hasOwnSampling, srgb,
                     floats] = *texture;
        hash.add(files.size(), bytesOf(stops), stepped, width, bands, bandsDefine, target, filter, wrap, hasOwnSampling,
                 srgb, bytesOf(floats));
        for (const fs::path& file : files)
            hash.add(file.native());
    }
}

} // namespace

void layOver(PassSpec& spec, const PassSpec& changes) {
    const auto take = [&](const char* key, auto& value, const auto& changed) {
        if (changes.given.contains(key))
            value = changed;
    };
    if (changes.given.contains("dialect") && changes.dialect != spec.dialect) {
        spec.vertex = spec.fragment = spec.effect = spec.technique = spec.program = spec.three.builtin = "";
        spec.material.clear();
    }
    if (changes.given.contains("fragment"))
        spec.effect.clear();
    take("dialect", spec.dialect, changes.dialect);
    take("vertex", spec.vertex, changes.vertex);
    take("fragment", spec.fragment, changes.fragment);
    take("effect", spec.effect, changes.effect);
    take("technique", spec.technique, changes.technique);
    take("program", spec.program, changes.program);
    take("material", spec.material, changes.material);
    take("builtin", spec.three.builtin, changes.three.builtin);
    take("cull", spec.state.cull, changes.state.cull);
    take("depth_test", spec.state.depthTest, changes.state.depthTest);
    take("depth_write", spec.state.depthWrite, changes.state.depthWrite);
    take("depth_write", spec.state.depthWriteByMaterial, changes.state.depthWriteByMaterial);
    take("blend", spec.state.blend, changes.state.blend);
    take("stencil", spec.state.stencil, changes.state.stencil);
    take("color_mask", spec.state.colourMask, changes.state.colourMask);
    take("depth_bias", spec.state.depthBias, changes.state.depthBias);
    spec.given.insert(changes.given.begin(), changes.given.end());
    spec.include.insert(spec.include.end(), changes.include.begin(), changes.include.end());
    for (const auto& [name, define] : changes.defines)
        spec.defines[name] = define;
    for (const auto& [name, input] : changes.inputs)
        spec.inputs[name] = input;
    for (const auto& [name, uniform] : changes.uniforms)
        spec.uniforms.erase(spec.uniforms.lower_bound(name + "["), spec.uniforms.lower_bound(name + "\\"));
    for (const auto& [name, uniform] : changes.uniforms)
        spec.uniforms[name] = uniform;
}

// Each record is taken apart by a structured binding, so a new member does not compile until it is dealt with here.
Digest digestOf(const PassSpec& spec, const Traits& traits) {
    const auto& [name, place, dialect, vertex, fragment, effect, technique, program, material, include, defines,
                 uniforms, state, three, inputs, given, only, materials, isCaster] = spec;
    Hasher hash;
    hash.add(name, place.file, place.line, dialect, vertex.native(), fragment.native(), effect.native(), technique,
             program, include.size(), given.size(), inputs.size(), material.size(), isCaster);
    for (const fs::path& folder : include)
        hash.add(folder.native());
    for (const std::string& key : given)
        hash.add(key);
    for (const auto& [input, source] : inputs)
        hash.add(input, source.channel, bytesOf(source.numbers));
    add(hash, defines, uniforms);
    for (const auto& [index, own] : material)
        add(hash.add(index), own.defines, own.uniforms);

    const auto& [builtin, toneMapping, exposure, encodesSrgb, legacyLights] = three;
    hash.add(builtin, toneMapping.value_or(SIZE_MAX), exposure, encodesSrgb ? int(*encodesSrgb) : -1,
             legacyLights ? int(*legacyLights) : -1);

    const auto& [fullscreen, fromLight, outputs, depth, cull, clockwiseFront, depthTest, depthWrite, blend, repeat,
                 halving, stencil, colourMask, depthBias, depthWriteByMaterial] = state;
    hash.add(fullscreen, fromLight, outputs.size(), depth, cull, clockwiseFront, depthTest, depthWrite, repeat, halving,
             bytesOf(colourMask), depthBias.x, depthBias.y);
    for (const std::string& output : outputs)
        hash.add(output);
    add(hash, blend, stencil);

    const auto& [lights, hasShadow, joints, hasInstances, hasInstanceColours, isMasked, shifted] = traits;
    hash.add(bytesOf(lights), hasShadow, joints, hasInstances, hasInstanceColours, isMasked);
    for (const std::string& sampler : shifted)
        hash.add(sampler);
    return hash.digest();
}

void add(Hasher& hash, const std::optional<Blend>& blend, const std::optional<std::array<Stencil, 2>>& stencil) {
    hash.add(blend.has_value(), stencil.has_value());
    if (blend) {
        for (const auto& [source, destination, operation] : {blend->color, blend->alpha})
            hash.add(source, destination, operation);
    }
    if (stencil) {
        for (const auto& [test, reference, readMask, writeMask, onFail, onDepthFail, onPass] : *stencil)
            hash.add(test, reference, readMask, writeMask, onFail, onDepthFail, onPass);
    }
}

} // namespace toon
