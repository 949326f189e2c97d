#include "base/embedded.h"
#include "base/text.h"
#include "shader/dialects.h"
#include "shader/scripts.h"
#include "shader/stage.h"
#include "shader/threejs/custom_material.h"
#include "shader/threejs/names.h"
#include "shader/threejs/prefix.h"
#include "shader/threejs/stock.h"
#include "shader/threejs/unroll.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

using Counts = std::map<std::string, std::string, std::less<>>;

/// three.js writes these counts into the text. The suite's own define of one wins.
Counts countsOf(const PassSpec& spec, const Traits& traits) {
    const auto lights = [&](Lamp::Type type) { return std::to_string(std::ranges::count(traits.lights, type)); };
    Counts counts{{"NUM_DIR_LIGHTS", lights(Lamp::Type::Directional)},
                  {"NUM_POINT_LIGHTS", lights(Lamp::Type::Point)},
                  {"NUM_SPOT_LIGHTS", lights(Lamp::Type::Spot)},
                  {"NUM_DIR_LIGHT_SHADOWS", traits.hasShadow ? "1" : "0"}};
    for (const char* none : {"NUM_SUN_LIGHTS", "NUM_SPOT_LIGHT_MAPS", "NUM_SPOT_LIGHT_COORDS", "NUM_RECT_AREA_LIGHTS",
                             "NUM_HEMI_LIGHTS", "NUM_SUN_LIGHT_SHADOWS", "NUM_SPOT_LIGHT_SHADOWS",
                             "NUM_LIGHT_PROBE_GRIDS", "NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS", "NUM_POINT_LIGHT_SHADOWS",
                             "NUM_CLIPPING_PLANES", "UNION_CLIPPING_PLANES"})
        counts[none] = "0";
    for (auto& [name, count] : counts) {
        if (const auto own = spec.defines.find(name); own != spec.defines.end())
            count = own->second.value.value_or("0");
    }
    return counts;
}

/// Only a RawShaderMaterial may declare `position`; for the other kind three.js does.
bool isRawMaterial(const Source& vertex) {
    return declarationsOf(vertex, "attribute").contains("position") ||
           declarationsOf(vertex, "in").contains("position");
}

bool definesLuminance(const Source& source) {
    return std::ranges::any_of(source, [&](const Line& line) {
        const auto tokens = contains(line.text, "luminance") ? tokenize(line.text) : std::vector<std::string_view>();
        return tokens.size() > 2 && tokens[0] == "float" && tokens[1] == "luminance" && tokens[2] == "(";
    });
}

class Translator {
public:
    Translator(const PassSpec& spec, const Traits& traits, const GlslTarget& target)
        : spec(spec), traits(traits), target(target) {}

    Translation run() {
        spec.isCaster ? loadCaster() : loadStages();
        pass.vertex = expand(pass.vertex);
        pass.fragment = expand(pass.fragment);
        // Preprocessing is only worth its time where the word stands at all.
        const auto live = [&](const Source& stage, bool matters) {
            return matters ? liveCode(stage, defines, target) : stage;
        };
        const bool isRaw = isRawMaterial(live(pass.vertex, isRawMaterial(pass.vertex)));
        const bool hasLuminance = definesLuminance(live(pass.fragment, definesLuminance(pass.fragment)));
        const std::vector<std::string> given = keysOf(pass.uniforms);
        freeReservedNames(pass, three.revision < 118 || (isRaw && hasWord(pass.fragment, "gl_FragColor")));
        Defines ofRenderer = defines;
        addRendererDefines(spec, traits, three, pass, isRaw ? ofRenderer : defines);
        if (!isRaw) {
            prepend(pass.vertex, generatedSource(embeddedFile("shader/threejs/vertex_prefix.glsl"), pass.place));
            prepend(pass.fragment, expand(fragmentPrefix(spec, three, pass, !hasLuminance && three.revision >= 168)));
        }
        acceptOldSpellings(pass);
        if (traits.hasShadow)
            addShadowMaps();

        // BackSide turns the winding round rather than culling the front, and gl_FrontFacing shows it.
        if (pass.state.cull == Cull::Front) {
            pass.state.cull = Cull::Back;
            pass.state.clockwiseFront = true;
        }
        pass.quirks.isWebGl = true;
        pass.quirks.secondUvIsUv2 = three.revision < 152;
        finishStages(pass, defines, target);
        for (const std::string& name : given) {
            if (!pass.uniforms.contains(name))
                translation.properties.emplace_back(rootName(name));
        }
        translation.passes.push_back(std::move(pass));
        return std::move(translation);
    }

private:
    void loadStages() {
        const auto load = [&](const fs::path& file, std::string_view otherwise) {
            return !file.empty() ? loadShader(file, spec.defines)
                                 : (spec.three.builtin.empty() ? generatedSource(otherwise, spec.place) : Source());
        };
        Source vertex = load(spec.vertex,
                             "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }");
        Source fragment = load(spec.fragment, "void main() {}");
        if (spec.three.builtin.empty()) {
            pass.vertex = std::move(vertex);
            pass.fragment = std::move(fragment);
            return;
        }
        loadStockMaterial(pass, spec.three.builtin, three, defines);
        layOverStock(pass, vertex, fragment);
        translation.properties = {"color", "alphaTest"};
    }

    /// As in three.js it takes nothing from the material but its side and what cuts holes into it.
    void loadCaster() {
        pass.name = "shadow";
        pass.state = casterState(spec, shadowColours);
        if (three.revision < 90 && pass.state.cull == Cull::None)
            pass.state.cull = Cull::Front;
        const bool hasHoles = !spec.three.builtin.empty() && pass.uniforms.contains("alphaTest");
        std::erase_if(pass.uniforms, [&](const auto& entry) {
            return !hasHoles || (entry.first != "map" && entry.first != "alphaMap" && entry.first != "alphaTest");
        });
        defines = {{"DEPTH_PACKING", {packsDepth() ? "3201" : "3200", spec.place}}};
        loadStockMaterial(pass, "MeshDepthMaterial", three, defines);
    }

    /// Older versions keep a shadow's depth in the four bytes of a colour.
    [[nodiscard]] bool packsDepth() const {
        return !three.hasChunk("shadowmap_pars_fragment") ||
               !hasWord(three.find("shadowmap_pars_fragment", {}).source, "sampler2DShadow");
    }

    void addShadowMaps() {
        // The oldest have a map for each light, whether it casts or not.
        for (std::size_t i = 0; i < traits.lights.size(); ++i) {
            for (const char* kind : {"directional", "spot", "point"})
                pass.uniforms.try_emplace(fmt::format("{}ShadowMap[{}]", kind, i),
                                          packsDepth() ? shadowUniform(shadowColours, Filter::Nearest)
                                                       : shadowUniform(shadowDepth, Filter::Linear));
        }
    }

    Source expand(const Source& text) {
        Source source =
            expandIncludes(text, {[&](const std::string& name, const Place& from) { return three.find(name, from); }});
        for (Line& line : source) {
            if (!contains(line.text, "NUM_") && !contains(line.text, "UNION_") && !contains(line.text, "Shadow"))
                continue;
            line.text = replaceWords(line.text, [&](std::string_view word) -> std::optional<std::string> {
                const auto count = counts.find(word);
                if (count == counts.end())
                    return {};
                translation.macros.push_back(count->first);
                return count->second;
            });
            if (!traits.hasShadow &&
                (hasWord(line.text, "DirectionalLightShadow") || hasWord(line.text, "directionalLightShadows") ||
                 hasWord(line.text, "directionalShadowMap") || hasWord(line.text, "vDirectionalShadowCoord")))
                line.fault = "this needs a shadow map; set `light.shadow = {}` in the suite";
        }
        return unrollLoops(source, three.revision < 118);
    }

    const PassSpec& spec;
    const Traits& traits;
    const GlslTarget& target;
    ThreePackage three{spec.include};
    Counts counts = countsOf(spec, traits);
    Pass pass = emptyPass(spec);
    Defines defines = spec.defines;
    Translation translation;
};

} // namespace

Translation translateThreeJs(const PassSpec& spec, const Traits& traits, const GlslTarget& target) {
    return Translator(spec, traits, target).run();
}

} // namespace toon
