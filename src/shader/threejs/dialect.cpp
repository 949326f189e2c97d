#include "base/embedded.h"
#include "base/text.h"
#include "shader/dialects.h"
#include "shader/includes.h"
#include "shader/stage.h"
#include "shader/threejs/unroll.h"
#include "shader/tokens.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

/// A chunk is a JavaScript module that exports one template string.
Included loadChunk(const std::string& name, const std::vector<fs::path>& packages) {
    std::vector<fs::path> folders;
    folders.reserve(packages.size());
    for (const fs::path& package : packages)
        folders.push_back(package / "src/renderers/shaders/ShaderChunk");
    const bool hasThree = std::ranges::any_of(folders, isPresent);
    const fs::path file = findInFolders(name, folders, ".glsl.js",
                                        hasThree ? " among the chunks of this version of three"
                                                 : "; set `include` to the folder of the three package");
    const std::string text = readText(file);
    const std::size_t open = text.find('`');
    const std::size_t close = text.rfind('`');
    if (open == close)
        throw Error({file}, "this chunk holds no template string");
    const int line = 1 + int(std::count(text.begin(), text.begin() + std::ptrdiff_t(open), '\n'));
    return {file, splitSource(std::string_view(text).substr(open + 1, close - open - 1), {file, line})};
}

/// Bundlers also let a shader include the project's own files.
Included findInclude(const std::string& name, const Place& from, const std::vector<fs::path>& include) {
    if (!fs::path(name).has_extension())
        return loadChunk(name, include);
    std::vector<fs::path> folders{fs::path(from.file).parent_path()};
    folders.insert(folders.end(), include.begin(), include.end());
    const fs::path file = findInFolders(name, folders, "", "");
    return {fs::weakly_canonical(file), loadSource(file)};
}

/// three.js writes these counts into the text. The scene has one directional light, and it casts no shadow.
std::optional<std::string> countFor(std::string_view word) {
    static const std::set<std::string_view> none{
        "NUM_SUN_LIGHTS",          "NUM_SPOT_LIGHTS",       "NUM_SPOT_LIGHT_MAPS",
        "NUM_SPOT_LIGHT_COORDS",   "NUM_RECT_AREA_LIGHTS",  "NUM_POINT_LIGHTS",
        "NUM_HEMI_LIGHTS",         "NUM_SUN_LIGHT_SHADOWS", "NUM_DIR_LIGHT_SHADOWS",
        "NUM_SPOT_LIGHT_SHADOWS",  "NUM_LIGHT_PROBE_GRIDS", "NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS",
        "NUM_POINT_LIGHT_SHADOWS", "NUM_CLIPPING_PLANES",   "UNION_CLIPPING_PLANES"};
    if (word == "NUM_DIR_LIGHTS")
        return "1";
    return none.contains(word) ? std::optional("0") : std::nullopt;
}

Source expand(const Source& text, const PassSpec& spec) {
    Source source = expandIncludes(
        text, {[&](const std::string& name, const Place& from) { return findInclude(name, from, spec.include); }});
    for (Line& line : source) {
        line.text = replaceWords(line.text, countFor);
        for (const char* name : {"DirectionalLightShadow", "directionalLightShadows", "directionalShadowMap",
                                 "vDirectionalShadowCoord", "getShadow"}) {
            if (hasWord(line.text, name))
                line.fault = fmt::format("'{}' needs three.js's shadow maps, which toonbench does not support; code "
                                         "under #if NUM_DIR_LIGHT_SHADOWS > 0 is left out",
                                         name);
        }
    }
    return unrollLoops(source);
}

/// Only a RawShaderMaterial may declare `position`; for the other kind three.js does.
bool isRawMaterial(const Source& vertex) {
    return declarationsOf(vertex, "attribute").contains("position") ||
           declarationsOf(vertex, "in").contains("position");
}

bool definesFunction(const Source& source, std::string_view name) {
    return std::ranges::any_of(source, [&](const Line& line) {
        const auto tokens = contains(line.text, name) ? tokenize(line.text) : std::vector<std::string_view>();
        return tokens.size() > 2 && tokens[0] == "float" && tokens[1] == name && tokens[2] == "(";
    });
}

void addPrefixes(Pass& pass, const Source& liveFragment) {
    std::string shared = "#define HIGH_PRECISION\n#define SHADER_TYPE ShaderMaterial\n";
    shared += pass.state.cull == Cull::None ? "#define DOUBLE_SIDED\n" : "";
    shared += pass.state.cull == Cull::Front ? "#define FLIP_SIDED\n" : "";
    shared += pass.state.blend ? "" : "#define OPAQUE\n";
    std::string fragment = shared + std::string(embeddedFile("shader/threejs/fragment_prefix.glsl"));
    // Only the canvas is sRGB; render targets stay linear.
    const bool toCanvas = std::ranges::count(pass.state.outputs, frameTarget) > 0;
    fragment +=
        fmt::format("vec4 linearToOutputTexel(vec4 c) {{ return {}TransferOETF(c); }}\n", toCanvas ? "sRGB" : "Linear");
    // Older versions have this function in the `common` chunk instead.
    if (!definesFunction(liveFragment, "luminance"))
        fragment += "float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }";
    prepend(pass.vertex, generatedSource(shared.append(embeddedFile("shader/threejs/vertex_prefix.glsl")), pass.place));
    prepend(pass.fragment, generatedSource(fragment, pass.place));
}

} // namespace

Translation translateThreeJs(const PassSpec& spec, const GlslTarget& target) {
    constexpr std::string_view defaultVertex =
        "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
    Pass pass = emptyPass(spec);
    pass.vertex =
        expand(spec.vertex.empty() ? generatedSource(defaultVertex, spec.place) : loadSource(spec.vertex), spec);
    pass.fragment =
        expand(spec.fragment.empty() ? generatedSource("void main() {}", spec.place) : loadSource(spec.fragment), spec);
    // Preprocessing is only worth its time where the word stands at all.
    const auto live = [&](const Source& stage, bool matters) {
        return matters ? liveCode(stage, spec.defines, target) : stage;
    };
    if (!isRawMaterial(live(pass.vertex, isRawMaterial(pass.vertex))))
        addPrefixes(pass, live(pass.fragment, definesFunction(pass.fragment, "luminance")));
    acceptOldSpellings(pass);
    // BackSide turns the winding round rather than culling the front, and gl_FrontFacing shows it.
    if (pass.state.cull == Cull::Front) {
        pass.state.cull = Cull::Back;
        pass.state.clockwiseFront = true;
    }
    finishStages(pass, spec.defines, target);
    return {{std::move(pass)}};
}

} // namespace toon
