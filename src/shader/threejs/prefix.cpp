// The revisions named here are those at which three changed a default or a name.
#include "shader/threejs/prefix.h"

#include "base/embedded.h"
#include "shader/dialects.h"
#include "shader/tokens.h"

#include <algorithm>
#include <numbers>

namespace toon {

void addRendererDefines(const PassSpec& spec, const Traits& traits, const ThreePackage& three, Pass& pass,
                        Defines& defines) {
    const int revision = three.revision;
    const bool isLegacy = revision < 165 && spec.three.legacyLights.value_or(revision < 155);
    pass.quirks.hasLegacyLights = isLegacy;
    // Before r132 it is the chunks that multiply by pi.
    pass.quirks.lightScale = isLegacy && revision >= 132 ? std::numbers::pi : 1;
    const bool hasSkin = traits.joints > 0 && hasWord(pass.vertex, "skinWeight");
    const bool hasInstances = traits.hasInstances && hasWord(pass.vertex, "instanceMatrix");
    const std::vector<std::tuple<bool, std::string, std::string>> all{
        {true, "HIGH_PRECISION", ""},
        {true, "SHADER_TYPE", spec.three.builtin.empty() ? "ShaderMaterial" : spec.three.builtin},
        {pass.state.cull == Cull::None, "DOUBLE_SIDED", ""},
        {pass.state.cull == Cull::Front, "FLIP_SIDED", ""},
        {!pass.state.blend, "OPAQUE", ""},
        {revision < 136, "GAMMA_FACTOR", "2.0"},
        {revision < 150 && !isLegacy, "PHYSICALLY_CORRECT_LIGHTS", ""},
        {revision >= 150 && isLegacy, "LEGACY_LIGHTS", ""},
        {hasSkin, "USE_SKINNING", ""},
        {hasSkin, "BONE_TEXTURE", ""},
        {hasInstances, "USE_INSTANCING", ""},
        {hasInstances && traits.hasInstanceColours, "USE_INSTANCING_COLOR", ""},
        {traits.hasShadow && !spec.isCaster, "USE_SHADOWMAP", ""},
        {traits.hasShadow && !spec.isCaster, "SHADOWMAP_TYPE_PCF", ""}};
    for (const auto& [holds, name, value] : all) {
        if (holds)
            defines.try_emplace(name, Define{value, spec.place});
    }
}

Source fragmentPrefix(const PassSpec& spec, const ThreePackage& three, Pass& pass, bool needsLuminance) {
    std::string text = "uniform mat4 viewMatrix;\nuniform vec3 cameraPosition;\nuniform bool isOrthographic;\n"
                       "#if defined(USE_INSTANCING_COLOR) && !defined(USE_COLOR)\n#define USE_COLOR\n#endif\n";
    // Render targets stay linear, and are not tone mapped.
    const bool toCanvas = std::ranges::count(pass.state.outputs, frameTarget) > 0;
    const bool wasLinearByDefault = three.revision < 117 && three.hasChunk("tonemapping_pars_fragment");
    const std::size_t mapping = spec.three.toneMapping.value_or(wasLinearByDefault ? 1 : 0);
    if (mapping > 0 && toCanvas) {
        const std::array functions{
            "",           "Linear", "Reinhard", three.revision < 168 ? "OptimizedCineon" : "Cineon",
            "ACESFilmic", "AgX",    "Neutral"};
        text += fmt::format("#define TONE_MAPPING\n#include <tonemapping_pars_fragment>\n"
                            "vec3 toneMapping(vec3 color) {{ return {}ToneMapping(color); }}\n",
                            functions[mapping]);
        pass.uniforms.try_emplace("toneMappingExposure", Uniform{.numbers = {spec.three.exposure}});
        pass.uniforms.try_emplace("toneMappingWhitePoint", Uniform{.numbers = {1}});
    }

    const char* chunk = three.revision >= 154 ? "colorspace_pars_fragment" : "encodings_pars_fragment";
    text += three.hasChunk(chunk) ? fmt::format("#include <{}>\n", chunk)
                                  : std::string(embeddedFile("shader/threejs/transfer.glsl"));
    const bool encodes = toCanvas && spec.three.encodesSrgb.value_or(three.revision >= 152);
    text += fmt::format(
        "vec4 linearToOutputTexel(vec4 value) {{ return {}(value); }}\n",
        !encodes ? "" : (three.hasChunk(chunk) && three.revision < 157 ? "LinearTosRGB" : "sRGBTransferOETF"));
    if (needsLuminance)
        text += "float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }";
    return generatedSource(text, pass.place);
}

} // namespace toon
