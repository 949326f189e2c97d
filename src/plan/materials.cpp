#include "plan/materials.h"

#include "base/text.h"
#include "scene/model.h"
#include "shader/engine_uniforms.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace toon::plan {
namespace {

constexpr const char* baseColourKey = "baseColorTexture";

const MaterialTexture* textureOf(const Material& material, const MaterialRead& read) {
    const auto found = material.textures.find(read.key.empty() ? baseColourKey : read.key);
    return found == material.textures.end() ? nullptr : &found->second;
}

[[noreturn]] void lacks(const Material& material, const std::vector<Material>& all, const std::string& key,
                        const Place& place) {
    std::set<std::string> keys;
    for (const Material& each : all) {
        std::ranges::move(keysOf(each.factors), std::inserter(keys, keys.end()));
        std::ranges::move(keysOf(each.textures), std::inserter(keys, keys.end()));
    }
    if (keys.contains(key) || isStandardKey(key))
        throw Error(place, "the material '{}' has no {}; add a `default`", material.name, key);
    throw Error(place, "no material of the mesh has '{}'{}", key, whatItHas(key, {keys.begin(), keys.end()}));
}

/// The factor, or else the suite's default, as an ordinary uniform. For a texture that the material lacks, a plain one.
Uniform standInFor(const Material& material, const std::vector<Material>& all, const Uniform& uniform) {
    const std::string& key = uniform.material->key;
    Uniform value = uniform;
    value.material.reset();
    const bool isTexture = key.ends_with("Texture");
    if (const auto factor = material.factors.find(key); factor != material.factors.end()) {
        value = {.numbers = factor->second, .trimmable = true, .place = uniform.place, .isLinear = true};
    } else if (value.numbers.empty() && !value.texture) {
        const auto hasIt = [&](const Material& each) { return each.textures.contains(key); };
        if (!isTexture || !(isStandardKey(key) || std::ranges::any_of(all, hasIt)))
            lacks(material, all, key, uniform.place);
        // The values that the specifications give for a texture that is absent.
        const bool isBlack = key.ends_with("matcapTexture") || key.ends_with("shadingShiftTexture");
        value = colourUniform(key == "normalTexture" ? glm::dvec4(0.5, 0.5, 1, 1)
                                                     : glm::dvec4(glm::dvec3(isBlack ? 0 : 1), 1),
                              uniform.place);
    }
    // A colour serves a vec3 or a vec4, and as a default also a sampler.
    if (value.numbers.size() == 3)
        value.numbers.push_back(1);
    value.trimmable = value.trimmable || value.numbers.size() == 4;
    if (isTexture && !value.texture && value.numbers.size() == 4)
        value = colourUniform(glm::make_vec4(value.numbers.data()), uniform.place);
    return value;
}

Value baseColourOf(const Material& material, const std::vector<Material>& all, const std::string& name,
                   const Uniform& uniform, bool startsAtBottom, Textures& textures) {
    if (uniform.texture &&
        std::ranges::none_of(all, [](const Material& each) { return each.textures.contains(baseColourKey); }))
        return textures.valueOf(uniform, startsAtBottom);
    if (std::ranges::none_of(all, &Material::isAuthored))
        throw Error(uniform.place, "the mesh has no base colour for '{}'; add a `file` or `stops` to stand in", name);
    const MaterialTexture* own = textureOf(material, *uniform.material);
    MaterialTexture texture = own == nullptr ? MaterialTexture() : *own;
    texture.isSrgb = false;
    return textures.valueOf(texture, uniform, startsAtBottom,
                            glm::make_vec4(material.factors.at("baseColorFactor").data()));
}

} // namespace

bool draws(const PartFilter& filter, const Material& material) {
    const auto names = [&](const std::string& glob) { return matchesGlob(material.name, glob); };
    return (filter.materials.empty() || std::ranges::any_of(filter.materials, names)) &&
           (filter.alpha.empty() || std::ranges::count(filter.alpha, material.alpha()) > 0) &&
           (filter.has.empty() || material.number(filter.has) != 0);
}

PassSpec specFor(const PassSpec& spec, const Material& material, const std::vector<Material>& all) {
    PassSpec own = spec;
    for (const PassSpec& changes : spec.materials) {
        if (!spec.state.fullscreen && matchesGlob(material.name, changes.name))
            layOver(own, changes);
    }
    PassState& state = own.state;
    if (material.number("doubleSided") != 0 && !own.given.contains("cull"))
        state.cull = Cull::None;
    // In the engines it is the new material that says whether it blends.
    using enum Blend::Factor;
    if (material.alpha() == Material::Alpha::Blend && !own.given.contains("blend") && own.dialect == Dialect::Glsl &&
        state.outputs == PassState().outputs)
        state.blend = {{SrcAlpha, OneMinusSrcAlpha}, {One, OneMinusSrcAlpha}};
    if (state.depthWriteByMaterial)
        state.depthWrite = material.writesDepth();

    const auto settle = [&](Defines& defines, Uniforms& uniforms) {
        for (auto& [name, define] : defines) {
            if (const double number = material.number(define.material); !define.material.empty())
                define.value = number == 0 ? std::nullopt : std::optional(fmt::format("{}", number));
        }
        // An effect may pack a property into a part of a uniform, so it needs the numbers now.
        for (auto& [name, uniform] : uniforms) {
            if (own.dialect == Dialect::Cocos && uniform.material && !uniform.material->key.empty() &&
                !uniform.material->key.ends_with("Texture"))
                uniform = standInFor(material, all, uniform);
        }
    };
    settle(own.defines, own.uniforms);
    for (auto& [index, pass] : own.material)
        settle(pass.defines, pass.uniforms);
    return own;
}

Value valueFrom(const Material& material, const std::vector<Material>& all, const std::string& name,
                const Uniform& uniform, bool startsAtBottom, Textures& textures) {
    if (!uniform.material->key.empty() && textureOf(material, *uniform.material) == nullptr)
        return textures.valueOf(standInFor(material, all, uniform), startsAtBottom);
    try {
        return uniform.material->key.empty()
                   ? baseColourOf(material, all, name, uniform, startsAtBottom, textures)
                   : textures.valueOf(*textureOf(material, *uniform.material), uniform, startsAtBottom, {});
    } catch (const Error& error) {
        return {.place = uniform.place, .fault = error.diagnostics()};
    }
}

UvPlan uvPlanFor(const Stages& stages, const Material& material) {
    struct Read {
        std::string name;
        UvMapping mapping;
        bool transformsItself;
    };
    std::vector<Read> reads;
    for (const auto& [name, uniform] : stages.pass.uniforms) {
        const MaterialTexture* texture =
            uniform.material && stages.uses(name) ? textureOf(material, *uniform.material) : nullptr;
        if (texture == nullptr)
            continue;
        const auto given = stages.pass.uniforms.find(name + "Transform");
        const bool transformsItself = stages.uses(name + "Transform") &&
                                      (given == stages.pass.uniforms.end() || given->second.place.file.empty());
        const bool isBase = uniform.material->key.empty() || uniform.material->key == baseColourKey;
        if (transformsItself || !uniform.material->key.ends_with("matcapTexture"))
            reads.insert(isBase ? reads.begin() : reads.end(), {name, texture->mapping, transformsItself});
    }

    UvPlan plan;
    if (reads.empty() && material.hasPackedUvs && !material.textures.empty())
        plan.fed.transform = material.textures.begin()->second.mapping.transform;
    if (!reads.empty())
        plan.fed = std::ranges::any_of(reads, &Read::transformsItself) ? UvMapping{reads.front().mapping.set}
                                                                       : reads.front().mapping;
    const glm::dmat3 turn = uvStartsAtTop(stages.pass.dialect) ? glm::dmat3(1) : glm::dmat3(1, 0, 0, 0, -1, 0, 0, 1, 1);
    const auto setTransform = [&](const std::string& name, const glm::dmat3& matrix) {
        plan.transforms[name + "Transform"] = {.numbers = {glm::value_ptr(matrix), glm::value_ptr(matrix) + 9}};
    };
    for (const auto& [name, uniform] : stages.pass.uniforms) {
        if (uniform.material && stages.uses(name + "Transform") && !stages.pass.uniforms.contains(name + "Transform"))
            setTransform(name, glm::dmat3(1));
    }
    for (const auto& [name, mapping, transformsItself] : reads) {
        if (transformsItself)
            setTransform(name, turn * mapping.transform * turn);
        const UvMapping got = transformsItself ? UvMapping{plan.fed.set, mapping.transform} : plan.fed;
        if (got != mapping && !stages.pass.uniforms.at(name).material->key.ends_with("matcapTexture"))
            plan.shifts[name] = {mapping, got};
    }
    return plan;
}

} // namespace toon::plan
