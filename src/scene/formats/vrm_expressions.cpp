#include "scene/formats/gltf_parts.h"

namespace toon::gltf {
namespace {

/// By its name in 1.0 or in 0.x. Empty for one that is no colour.
std::string colourKeyOf(const std::string& name) {
    const std::string mtoon = std::string(mtoonKey) + ".";
    const std::array<std::array<std::string, 3>, 6> rows{
        {{"color", "_Color", "baseColorFactor"},
         {"emissionColor", "_EmissionColor", "emissiveFactor"},
         {"shadeColor", "_ShadeColor", mtoon + "shadeColorFactor"},
         {"matcapColor", "matcapColor", mtoon + "matcapFactor"},
         {"rimColor", "_RimColor", mtoon + "parametricRimColorFactor"},
         {"outlineColor", "_OutlineColor", mtoon + "outlineColorFactor"}}};
    const auto row = std::ranges::find_if(rows, [&](const auto& each) { return each[0] == name || each[1] == name; });
    return row == rows.end() ? "" : row->back();
}

/// Exporters leave binds to morphs that were removed, and players pass over them.
void bindMorph(Expression& expression, const Model& model, std::size_t node, int morph, double weight) {
    if (node < model.nodes.size() && morph >= 0 && std::size_t(morph) < model.nodes[node].weights.size())
        expression.morphs.push_back({node, std::size_t(morph), weight});
}

Expression readCurrent(const File& file, const Model& model, const std::string& name, const Data& source) {
    Expression expression{name, source["isBinary"].number(0) != 0};
    constexpr std::array overrides{"overrideBlink", "overrideLookAt", "overrideMouth"};
    for (std::size_t i = 0; i < overrides.size(); ++i) {
        const std::string how = source[overrides[i]].text();
        expression.overrides[i] = Expression::Override(how == "blend" ? 2 : int(how == "block"));
    }
    for (const Data& bind : source["morphTargetBinds"].items())
        bindMorph(expression, model, std::size_t(bind["node"].index()), bind["index"].index(),
                  bind["weight"].number(1));
    const auto materialOf = [&](const Data& bind) {
        return file.checked(file.json.materials, bind["material"].index(), "material");
    };
    for (const Data& bind : source["materialColorBinds"].items())
        expression.colours.push_back(
            {materialOf(bind), colourKeyOf(bind["type"].text()), bind["targetValue"].numbers()});
    for (const Data& bind : source["textureTransformBinds"].items()) {
        const std::vector<double> scale = bind["scale"].numbers({1, 1});
        const std::vector<double> offset = bind["offset"].numbers({0, 0});
        expression.uvs.push_back({materialOf(bind), {scale[0], scale[1]}, {offset[0], offset[1]}});
    }
    return expression;
}

Expression readOld(const Model& model, const Data& source) {
    static const std::map<std::string, std::string> presets{{"a", "aa"},
                                                            {"i", "ih"},
                                                            {"u", "ou"},
                                                            {"e", "ee"},
                                                            {"o", "oh"},
                                                            {"blink", "blink"},
                                                            {"blink_l", "blinkLeft"},
                                                            {"blink_r", "blinkRight"},
                                                            {"joy", "happy"},
                                                            {"angry", "angry"},
                                                            {"sorrow", "sad"},
                                                            {"fun", "relaxed"},
                                                            {"lookup", "lookUp"},
                                                            {"lookdown", "lookDown"},
                                                            {"lookleft", "lookLeft"},
                                                            {"lookright", "lookRight"},
                                                            {"neutral", "neutral"}};
    const auto preset = presets.find(source["presetName"].text());
    Expression expression{preset == presets.end() ? source["name"].text() : preset->second,
                          source["isBinary"].number(0) != 0};
    for (const Data& bind : source["binds"].items()) {
        for (std::size_t node = 0; node < model.nodes.size(); ++node) {
            if (model.nodes[node].shape == std::size_t(bind["mesh"].index()))
                bindMorph(expression, model, node, bind["index"].index(), bind["weight"].number(100) / 100);
        }
    }
    for (const Data& bind : source["materialValues"].items()) {
        const std::string property = bind["propertyName"].text();
        const std::vector<double> value = bind["targetValue"].numbers({0, 0, 0, 0});
        for (std::size_t i = 0; i < model.materials.size(); ++i) {
            if (model.materials[i].name != bind["materialName"].text())
                continue;
            if (property == "_MainTex_ST")
                expression.uvs.push_back({i, {value[0], value[1]}, {value[2], 1 - value[3] - value[1]}});
            else
                expression.colours.push_back({i, colourKeyOf(property), value});
        }
    }
    return expression;
}

} // namespace

std::vector<Expression> readExpressions(const File& file, const Model& model) {
    std::vector<Expression> expressions;
    for (const char* kind : {"preset", "custom"}) {
        const Data all = Data(file.json.extensions, "VRMC_vrm")["expressions"][kind];
        for (const std::string& name : all.keys())
            expressions.push_back(readCurrent(file, model, name, all[name]));
    }
    for (const Data& group : Data(file.json.extensions, "VRM")["blendShapeMaster"]["blendShapeGroups"].items())
        expressions.push_back(readOld(model, group));
    return expressions;
}

} // namespace toon::gltf
