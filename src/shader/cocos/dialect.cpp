#include "base/embedded.h"
#include "base/text.h"
#include "shader/cocos/macros.h"
#include "shader/cocos/program.h"
#include "shader/cocos/technique.h"
#include "shader/dialects.h"
#include "shader/scripts.h"
#include "shader/stage.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

void setProperty(Uniforms& uniforms, const std::string& name, const Property& property, Uniform value) {
    // The engine's sRGB curve is a plain square. It applies it to what a material sets, and not to a default.
    for (std::size_t i = 0; property.linear && !value.isLinear && i < std::min<std::size_t>(3, value.numbers.size());
         ++i)
        value.numbers[i] *= value.numbers[i];
    if (property.swizzle.empty()) {
        // The engine pads a short vector with zeros.
        if (value.trimmable && !value.numbers.empty() && value.numbers.size() < 4)
            value.numbers.resize(4);
        uniforms[property.uniform] = std::move(value);
        return;
    }
    const std::size_t wanted = property.swizzle.size();
    if (value.numbers.size() < wanted || (value.numbers.size() > wanted && !value.trimmable))
        throw Error(value.place, "'{}' takes {}", name, counted(wanted, "number"));
    Uniform& whole = uniforms[property.uniform];
    whole.numbers.resize(4);
    whole.trimmable = true;
    whole.place = value.place;
    for (std::size_t i = 0; i < wanted; ++i)
        whole.numbers[std::string_view("xyzwrgba").find(property.swizzle[i]) % 4] = value.numbers[i];
}

/// The effect's defaults, and over them the suite's values, by property name or by the uniform's own.
Uniforms materialValues(const EffectPass& pass, const Uniforms& given, const std::vector<std::string>& allProperties) {
    Uniforms uniforms;
    for (const auto& [name, property] : pass.properties) {
        if (!property.value)
            continue;
        Uniform value = *property.value;
        value.isLinear = true;
        setProperty(uniforms, name, property, std::move(value));
    }
    for (auto [name, value] : given) {
        const auto property = pass.properties.find(name);
        if (property == pass.properties.end()) {
            // Another pass's property is not meant for a uniform here that happens to share its name.
            if (std::ranges::count(allProperties, name) == 0)
                uniforms[name] = value;
            continue;
        }
        if (value.texture && !value.texture->hasOwnSampling) {
            value.texture->filter = property->second.filter;
            value.texture->wrap = property->second.wrap;
        }
        setProperty(uniforms, name, property->second, value);
    }
    return uniforms;
}

/// A file with no CCEffect block holds stages alone: the wanted program is the named one, or else the one that
/// has the entry point.
std::string adoptLoneProgram(EffectFile& effect, EffectFile file, const std::string& wanted, const std::string& entry,
                             const Place& place) {
    std::vector<std::string> candidates;
    for (const auto& [name, source] : file.programs) {
        if (wanted.empty() ? file.programs.size() == 1 || hasWord(source, entry) : name == wanted)
            candidates.push_back(name);
    }
    if (candidates.size() != 1)
        throw Error(place, "set `program` to the CCProgram to use: one of {}", join(keysOf(file.programs), ", "));
    const bool hasEntry = hasWord(file.programs[candidates[0]], entry);
    effect.programs.merge(file.programs);
    return hasEntry ? candidates[0] + ":" + entry : candidates[0];
}

EffectPass lonePass(EffectFile& effect, const PassSpec& spec, const fs::path& file) {
    EffectPass pass{.place = {file, 1}, .state = spec.state};
    EffectFile stages = std::move(effect);
    effect = {};
    pass.fragment = adoptLoneProgram(effect, std::move(stages), spec.program, "frag", spec.place);
    EffectFile vertex{{}, {{"toonbench-vs", generatedSource(embeddedFile("shader/cocos/default.vert"), spec.place)}}};
    if (!spec.vertex.empty())
        vertex = splitEffect(loadShader(spec.vertex));
    pass.vertex = adoptLoneProgram(effect, std::move(vertex), "", "vert", spec.place);
    return pass;
}

/// A built-in used without its include gets a message that says what to add.
void explainMissingBuiltIns(Source& source) {
    const Declarations declared = declarationsOf(source, "uniform");
    for (const std::string_view chunk : {"cc-global", "cc-local"}) {
        const Source standIn = splitSource(embeddedFile(fmt::format("shader/cocos/{}.glsl", chunk)), {});
        for (const auto& [name, declaration] : declarationsOf(standIn, "uniform")) {
            for (auto line = source.begin(); line != source.end() && !declared.contains(name); ++line) {
                if (hasWord(line->text, name))
                    line->fault =
                        fmt::format("the uniform '{}' is undeclared; add #include <builtin/uniforms/{}>", name, chunk);
            }
        }
    }
}

/// "outline" for "legacy/main-functions/outline-fs:frag".
std::string passName(const EffectPass& pass, const std::vector<Pass>& earlier) {
    std::string name = fs::path(pass.fragment.substr(0, pass.fragment.find(':'))).filename();
    if (name.ends_with("-fs"))
        name.resize(name.size() - 3);
    const bool taken = std::ranges::count(earlier, name, &Pass::name) > 0;
    return taken ? fmt::format("{}-{}", name, earlier.size() + 1) : name;
}

/// What the engine sets for the scene and for the model, where this version's chunks can bend that many joints.
void addEngineMacros(Pass& pass, const Traits& traits, Defines& defines) {
    const auto define = [&](const char* name, std::size_t value) {
        defines.try_emplace(name, Define{std::to_string(value), pass.place});
    };
    if (traits.hasShadow) {
        define("CC_RECEIVE_SHADOW", 1);
        define("CC_SHADOW_TYPE", 2);
        define("CC_DIR_LIGHT_SHADOW_TYPE", 1);
        for (const char* map : {"cc_shadowMap", "cc_spotShadowMap", "cc_spotLightingMap"})
            pass.uniforms.try_emplace(map, pass.state.fromLight ? colourUniform(glm::dvec4(1), {})
                                                                : shadowUniform(shadowFloats, Filter::Nearest));
    }
    const bool isRecent = hasWord(pass.vertex, "CC_USE_REAL_TIME_JOINT_TEXTURE");
    if (traits.joints > 0 && traits.joints <= (isRecent ? 256 : 30)) {
        define("CC_USE_SKINNING", 1);
        define("CC_JOINT_UNIFORM_CAPACITY", cocosUniformJoints);
        define("CC_USE_REAL_TIME_JOINT_TEXTURE", traits.joints > cocosUniformJoints ? 1 : 0);
        define("CC_DEVICE_SUPPORT_FLOAT_TEXTURE", 1);
    }
    // 3.7 has the macro, and does not use it yet.
    pass.quirks.hasOnlySphereAndSpot = countWords(pass.fragment)["IS_SPOT_LIGHT"] < 2;
}

/// An effect's own state holds over the suite's, as each of its passes may need another.
Diagnostics overriddenState(const PassSpec& spec, const std::vector<Pass>& passes) {
    Diagnostics warnings;
    const auto check = [&](const char* key, auto member) {
        if (spec.given.contains(key) && !spec.isCaster &&
            std::ranges::none_of(passes, [&](const Pass& pass) { return pass.state.*member == spec.state.*member; }))
            warnings.push_back(
                {spec.place, fmt::format("`{}` has no effect: each pass of the effect sets its own", key)});
    };
    check("cull", &PassState::cull);
    check("depth_test", &PassState::depthTest);
    check("depth_write", &PassState::depthWrite);
    check("blend", &PassState::blend);
    check("stencil", &PassState::stencil);
    check("depth_bias", &PassState::depthBias);
    check("color_mask", &PassState::colourMask);
    return warnings;
}

} // namespace

Translation translateCocos(const PassSpec& spec, const Traits& traits, const GlslTarget& target) {
    const fs::path& file = spec.effect.empty() ? spec.fragment : spec.effect;
    EffectFile effect = splitEffect(loadShader(file));
    const bool isWhole = !effect.yaml.empty() && spec.program.empty();
    const std::vector<EffectPass> technique =
        isWhole ? readTechnique(effect.yaml, spec.technique, spec.state) : std::vector{lonePass(effect, spec, file)};

    if (spec.material.size() > technique.size())
        throw Error(spec.material.rbegin()->second.place, "the technique has only {}",
                    counted(technique.size(), "pass"));

    Translation translation{.macros = keysOf(countWords(effect.yaml))};
    for (const auto& program : effect.programs)
        std::ranges::move(keysOf(countWords(program.second)), std::back_inserter(translation.macros));
    for (const EffectPass& source : technique) {
        for (const auto& property : source.properties)
            translation.properties.push_back(property.first);
    }
    for (std::size_t index = 0; index < technique.size(); ++index) {
        const EffectPass& source = technique[index];
        MaterialPass own = spec.material.contains(index) ? spec.material.at(index) : MaterialPass();
        own.uniforms.merge(Uniforms(spec.uniforms));
        Defines defines = source.macros;
        defines.merge(own.defines);
        defines.merge(Defines(spec.defines));
        for (auto& [name, define] : defines)
            define.value = define.value.value_or("0");
        const auto condition = defines.find(source.condition);
        const bool isOn = source.condition.empty() || (condition != defines.end() && condition->second.value != "0");
        const Uniforms uniforms = materialValues(source, own.uniforms, translation.properties);
        using enum EffectPass::Phase;
        const bool isWanted = spec.isCaster
                                  ? source.phase == Shadow
                                  : source.phase == Main || (source.phase == PerLamp && traits.lights.size() > 1);
        if (!isWanted || !isOn)
            continue;
        if (!source.unsupported.empty())
            throw Error(source.place, "this pass uses {}, which toonbench does not support", source.unsupported);

        Pass pass{isWhole ? passName(source, translation.passes) : spec.name,
                  spec.place,
                  Dialect::Cocos,
                  buildProgram(effect, source.vertex, Stage::Vertex, spec.include, source.place),
                  buildProgram(effect, source.fragment, Stage::Fragment, spec.include, source.place),
                  uniforms,
                  source.state};
        pass.isPerLamp = source.phase == PerLamp;
        if (pass.isPerLamp)
            pass.name = "lights";
        if (spec.isCaster) {
            pass.name = "shadow";
            pass.state = casterState(spec, shadowFloats);
            pass.state.cull = source.state.cull;
        }
        // The passes of further lights test for equal depth, which two programs reach only if they are told to.
        if (traits.lights.size() > 1)
            prepend(pass.vertex, generatedSource("invariant gl_Position;", spec.place));
        addEngineMacros(pass, traits, defines);
        for (Source* stage : {&pass.vertex, &pass.fragment}) {
            addMacroDefaults(*stage, defines);
            explainMissingBuiltIns(*stage);
        }
        finishStages(pass, defines, target);
        translation.passes.push_back(std::move(pass));
    }
    translation.warnings = overriddenState(spec, translation.passes);
    if (translation.passes.empty() && spec.isCaster)
        translation.passes.push_back(plainCaster(spec, traits, target, true));
    if (translation.passes.empty())
        throw Error({file, 1}, "no pass of this technique is drawn in the forward phase with these defines");
    return translation;
}

} // namespace toon
