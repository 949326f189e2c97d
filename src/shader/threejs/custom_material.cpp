#include "shader/threejs/custom_material.h"

#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

struct Output {
    bool isOfVertex;
    std::string_view type;
    std::string_view name;
    std::string_view first;
    /// The stock shader takes it after the first line that holds one of these.
    std::vector<std::string_view> marks;
    std::string_view taking;
};

const std::vector<Output>& outputs() {
    constexpr std::string_view base = "csm_baseColor()";
    static const std::vector<Output> all{
        {true, "vec3", "csm_Position", "position", {"<begin_vertex>"}, "transformed = csm_Position;"},
        {true, "vec3", "csm_Normal", "normal", {"<beginnormal_vertex>"}, "objectNormal = csm_Normal;"},
        {true,
         "vec4",
         "csm_PositionRaw",
         "projectionMatrix * modelViewMatrix * vec4(position, 1.0)",
         {"<project_vertex>"},
         "gl_Position = csm_PositionRaw;"},
        {false, "vec4", "csm_DiffuseColor", base, {"<color_fragment>"}, "diffuseColor = csm_DiffuseColor;"},
        {false,
         "vec4",
         "csm_FragColor",
         base,
         {"<opaque_fragment>", "<output_fragment>", "gl_FragColor ="},
         "gl_FragColor = mix(gl_FragColor, csm_FragColor, csm_UnlitFac);"},
        {false, "float", "csm_UnlitFac", "1.0", {}, ""},
        {false, "float", "csm_DepthAlpha", "1.0", {}, ""},
        {false,
         "vec3",
         "csm_Emissive",
         "emissive",
         {"vec3 totalEmissiveRadiance"},
         "totalEmissiveRadiance = csm_Emissive;"},
        {false, "float", "csm_Roughness", "roughness", {"<roughnessmap_fragment>"}, "roughnessFactor = csm_Roughness;"},
        {false, "float", "csm_Metalness", "metalness", {"<metalnessmap_fragment>"}, "metalnessFactor = csm_Metalness;"},
        {false, "float", "csm_AO", "0.0", {"<aomap_fragment>"}, "reflectedLight.indirectDiffuse *= 1.0 - csm_AO;"},
        {false,
         "vec3",
         "csm_FragNormal",
         "normalize(vNormal) * csm_side()",
         {"<normal_fragment_maps>"},
         "normal = csm_FragNormal;"}};
    return all;
}

constexpr std::string_view helpers = R"(#if defined(USE_MAP) && defined(MAP_UV)
#define csm_baseColor() (vec4(diffuse, opacity) * texture(map, vMapUv))
#elif defined(USE_MAP)
#define csm_baseColor() (vec4(diffuse, opacity) * texture(map, vUv))
#else
#define csm_baseColor() vec4(diffuse, opacity)
#endif
#ifdef DOUBLE_SIDED
#define csm_side() (gl_FrontFacing ? 1.0 : -1.0)
#else
#define csm_side() 1.0
#endif)";

void layStage(Source& stock, Source own, bool isVertex, const Place& place) {
    if (own.empty())
        return;
    Source head = generatedSource(isVertex ? "" : helpers, place);
    std::string start;
    for (const Output& output : outputs()) {
        const bool isImplied = output.name == "csm_UnlitFac" && hasWord(own, "csm_FragColor");
        if (output.isOfVertex != isVertex || !(isImplied || hasWord(own, output.name)))
            continue;
        head.push_back({fmt::format("{} {};", output.type, output.name), place, {}});
        start += fmt::format("{} = {}; ", output.name, output.first);
        const auto mark = std::ranges::find_if(stock, [&](const Line& line) {
            return std::ranges::any_of(output.marks, [&](std::string_view each) { return contains(line.text, each); });
        });
        if (mark != stock.end())
            stock.insert(mark + 1, {std::string(output.taking), place, {}});
        else if (!output.marks.empty())
            throw Error(own.front().place, "this `builtin` has no use for {}", output.name);
    }
    const bool hasMain = hasWord(own, "main");
    for (Line& line : own)
        line.text = replaceWord(line.text, "main", "csm_main");
    append(head, own);
    const auto main = std::ranges::find_if(stock, [](const Line& line) { return hasWord(line.text, "main"); });
    if (main == stock.end())
        return;
    main->text += " " + start + (hasMain ? "csm_main();" : "");
    stock.insert(main, head.begin(), head.end());
}

} // namespace

void layOverStock(Pass& pass, const Source& vertex, const Source& fragment) {
    layStage(pass.vertex, vertex, true, pass.place);
    layStage(pass.fragment, fragment, false, pass.place);
}

} // namespace toon
