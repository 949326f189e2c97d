#include "shader/translate.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/preprocess.h"
#include "shader/uv_shifts.h"
#include "shader/zeroing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace toon {
namespace {

Translation byDialect(const PassSpec& spec, const Traits& traits, const GlslTarget& target) {
    switch (spec.dialect) {
    case Dialect::ThreeJs: return translateThreeJs(spec, traits, target);
    case Dialect::Cocos: return translateCocos(spec, traits, target);
    default: return translateGlsl(spec, traits, target);
    }
}

void resolveCounts(Pass& pass, const Defines& defines) {
    for (auto& [name, uniform] : pass.uniforms) {
        if (!uniform.texture || uniform.texture->bandsDefine.empty())
            continue;
        const auto define = defines.find(uniform.texture->bandsDefine);
        const long bands =
            define == defines.end() ? 0 : std::strtol(define->second.value.value_or("").c_str(), nullptr, 10);
        if (bands < 1 || bands > limits::imageSide)
            throw Error(uniform.place, "the bands of '{}' need a define '{}' from 1 to {}", name,
                        uniform.texture->bandsDefine, limits::imageSide);
        uniform.texture->bands = int(bands);
    }
    if (pass.state.halving.empty())
        return;
    const auto reach = pass.uniforms.find(pass.state.halving);
    if (reach == pass.uniforms.end() || reach->second.numbers.size() != 1)
        throw Error(pass.place, "`halve` needs a uniform '{}' that is one number", pass.state.halving);
    const double pixels = std::clamp(std::ceil(reach->second.numbers[0]), 1.0, double{limits::imageSide});
    pass.state.repeat = int(std::bit_width(unsigned(pixels)));
}

void addMentions(const Source& stage, const Defines& defines, Names& words) {
    for (const Line& line : stage) {
        auto [directive, rest] = directiveOf(line.text);
        const auto own = directive == "define" ? defines.find(firstToken(rest)) : defines.end();
        const bool isOwn = own != defines.end() && own->second.place == line.place;
        for (const std::string_view token : tokenize(isOwn ? rest.substr(own->first.size()) : line.text)) {
            if (isIdentifier(token) && !words.contains(token))
                words.emplace(token);
        }
    }
}

template <typename Map>
Map gather(const PassSpec& spec, Map PassSpec::*own, Map MaterialPass::*ofCocos) {
    Map all = spec.*own;
    for (const auto& [index, pass] : spec.material)
        all.merge(Map(pass.*ofCocos));
    for (const PassSpec& changes : spec.materials)
        all.merge(gather(changes, own, ofCocos));
    return all;
}

} // namespace

Defines allDefines(const PassSpec& spec) {
    return gather(spec, &PassSpec::defines, &MaterialPass::defines);
}

Uniforms allUniforms(const PassSpec& spec) {
    return gather(spec, &PassSpec::uniforms, &MaterialPass::uniforms);
}

Translated translate(const PassSpec& spec, const Traits& traits, const GlslTarget& target) {
    Translation translation = byDialect(spec, traits, target);
    Translated result{std::move(translation.passes),
                      {translation.properties.begin(), translation.properties.end()},
                      {translation.macros.begin(), translation.macros.end()},
                      std::move(translation.warnings)};
    const Defines defines = allDefines(spec);
    for (Pass& pass : result.passes) {
        resolveCounts(pass, spec.defines);
        for (const auto& [name, uniform] : pass.uniforms)
            result.mentioned.insert(uniform.texture ? uniform.texture->bandsDefine : name);
        for (Source* stage : {&pass.vertex, &pass.fragment}) {
            // One under a false #if counts too: a sweep may switch it on at other points.
            Declarations declared = declarationsOf(*stage, "uniform");
            declared.merge(Declarations(preprocess(*stage)->uniforms));
            for (const auto& [name, declaration] : declared)
                result.settable.insert(name);
            if (!defines.empty())
                addMentions(*stage, defines, result.mentioned);
            if (pass.quirks.isWebGl)
                *stage = withZeroedVariables(*stage);
        }
        for (const std::string& sampler : traits.shifted)
            shiftLookups(pass, sampler);
    }
    return result;
}

} // namespace toon
