#include "base/embedded.h"
#include "base/text.h"
#include "shader/dialects.h"
#include "shader/includes.h"
#include "shader/scripts.h"
#include "shader/stage.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

/// One of toonbench's own includes, behind the macros that it needs.
std::optional<Source> ownInclude(const std::string& name, const Traits& traits, const Place& from) {
    std::string macros;
    if (name == "toonbench/skin.glsl") {
        macros = traits.joints > 0 ? "#define HAS_SKIN\n" : "";
    } else if (name == "toonbench/lights.glsl") {
        std::vector<int> types;
        std::ranges::transform(traits.lights, std::back_inserter(types), [](Lamp::Type type) { return int(type); });
        macros = fmt::format("#define LIGHT_COUNT {}\n#define LIGHT_TYPES {}\n{}", types.size(), fmt::join(types, ", "),
                             traits.hasShadow ? "#define HAS_SHADOW\n" : "");
    } else {
        return {};
    }
    return generatedSource(macros.append(embeddedFile("shader/glsl/" + fs::path(name).filename().string())), from);
}

} // namespace

Translation translateGlsl(const PassSpec& spec, const Traits& traits, const GlslTarget& target) {
    if (spec.isCaster)
        return {{plainCaster(spec, traits, target, false)}};
    const IncludeRules rules{[&](const std::string& name, const Place& from) {
        if (auto own = ownInclude(name, traits, from))
            return Included{name, std::move(*own)};
        std::vector<fs::path> folders{fs::path(from.file).parent_path()};
        folders.insert(folders.end(), spec.include.begin(), spec.include.end());
        const fs::path file = findInFolders(name, folders, "", " beside this file or in an `include` folder");
        return Included{fs::weakly_canonical(file), loadSource(file)};
    }};
    const std::string_view defaultVertex =
        embeddedFile(spec.state.fullscreen ? "shader/glsl/fullscreen.vert" : "shader/glsl/default.vert");
    Pass pass = emptyPass(spec);
    pass.vertex = expandIncludes(spec.vertex.empty() ? generatedSource(defaultVertex, spec.place)
                                                     : loadShader(spec.vertex, spec.defines),
                                 rules);
    pass.fragment = spec.fragment.empty() ? generatedSource("void main() {}", spec.place)
                                          : expandIncludes(loadShader(spec.fragment, spec.defines), rules);
    for (const std::string_view old : {"gl_FragColor", "varying", "attribute", "texture2D"}) {
        if (hasWord(pass.vertex, old) || hasWord(pass.fragment, old)) {
            acceptOldSpellings(pass);
            break;
        }
    }
    if (traits.hasShadow)
        pass.uniforms.try_emplace("sceneShadowMap", shadowUniform(shadowDepth, Filter::Linear));
    finishStages(pass, spec.defines, target);
    return {{std::move(pass)}};
}

PassState casterState(const PassSpec& spec, std::string_view colour) {
    // As in three.js the far side casts, which keeps a lit side from shadowing itself.
    const Cull cull = spec.state.cull;
    return {.fromLight = true,
            .outputs = colour.empty() ? std::vector<std::string>() : std::vector{std::string(colour)},
            .depth = std::string(shadowDepth),
            .cull = cull == Cull::None ? cull : (cull == Cull::Back ? Cull::Front : Cull::Back)};
}

Pass plainCaster(const PassSpec& spec, const Traits& traits, const GlslTarget& target, bool writesFloats) {
    Pass pass{
        "shadow", spec.place, Dialect::Glsl, {}, generatedSource(embeddedFile("shader/glsl/caster.frag"), spec.place)};
    pass.vertex = expandIncludes(generatedSource(embeddedFile("shader/glsl/default.vert"), spec.place),
                                 {[&](const std::string& name, const Place& from) {
                                     return Included{name, ownInclude(name, traits, from).value()};
                                 }});
    pass.state = casterState(spec, writesFloats ? shadowFloats : "");
    for (const char* key : {"baseColorTexture", "baseColorFactor", "alphaCutoff"})
        pass.uniforms[key] = {.material = MaterialRead{key}};
    finishStages(pass, traits.isMasked ? Defines{{"IS_MASKED", {"1", spec.place}}} : Defines(), target);
    return pass;
}

} // namespace toon
