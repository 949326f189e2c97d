#include "shader/translate.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/dialects.h"
#include "shader/preprocess.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace toon {
namespace {

Translation translate(const PassSpec& spec, const GlslTarget& target) {
    switch (spec.dialect) {
    case Dialect::ThreeJs: return translateThreeJs(spec, target);
    case Dialect::Cocos: return translateCocos(spec, target);
    default: return translateGlsl(spec, target);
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

using Names = std::set<std::string, std::less<>>;

/// Every word but the names in the lines that the suite's own defines became.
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

Defines allDefines(const PassSpec& spec) {
    Defines defines = spec.defines;
    for (const auto& [index, own] : spec.material)
        defines.insert(own.defines.begin(), own.defines.end());
    return defines;
}

std::vector<DefineUse> usesOf(const std::vector<PassSpec>& specs, const std::vector<Pass>& passes, Names words) {
    Defines defines;
    for (const PassSpec& spec : specs)
        defines.merge(allDefines(spec));
    if (defines.empty())
        return {};
    for (const Pass& pass : passes) {
        addMentions(pass.vertex, defines, words);
        addMentions(pass.fragment, defines, words);
        for (const auto& [name, uniform] : pass.uniforms)
            words.insert(uniform.texture ? uniform.texture->bandsDefine : name);
    }
    std::vector<DefineUse> uses;
    for (const auto& [name, define] : defines) {
        const bool isMentioned = words.contains(name);
        uses.push_back(
            {name, define.place, isMentioned, isMentioned ? "" : didYouMean(name, {words.begin(), words.end()})});
    }
    return uses;
}

} // namespace

Translated translatePasses(const std::vector<PassSpec>& specs, const GlslTarget& target) {
    Translated result;
    Names known;
    Names macros;
    for (const PassSpec& spec : specs) {
        Translation translation = translate(spec, target);
        known.insert(translation.properties.begin(), translation.properties.end());
        macros.insert(translation.macros.begin(), translation.macros.end());
        for (Pass& pass : translation.passes) {
            resolveCounts(pass, spec.defines);
            for (const Source* stage : {&pass.vertex, &pass.fragment}) {
                // One under a false #if counts too: a sweep may switch it on at other points.
                Declarations declared = declarationsOf(*stage, "uniform");
                declared.merge(Declarations(preprocess(*stage)->uniforms));
                for (const auto& [name, declaration] : declared)
                    known.insert(name);
            }
            result.passes.push_back(std::move(pass));
        }
    }
    for (const PassSpec& spec : specs) {
        Uniforms given = spec.uniforms;
        for (const auto& [index, own] : spec.material)
            given.insert(own.uniforms.begin(), own.uniforms.end());
        for (const auto& [name, uniform] : given) {
            if (!known.contains(rootName(name)) && result.undeclared.empty())
                result.undeclared = {
                    {uniform.place, fmt::format("the shader declares no uniform '{}'{}", rootName(name),
                                                didYouMean(rootName(name), {known.begin(), known.end()}))}};
        }
    }
    result.defines = usesOf(specs, result.passes, std::move(macros));
    return result;
}

} // namespace toon
