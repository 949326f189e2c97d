// The defaults are those of the engine's RasterizerState, DepthStencilState and BlendTarget.
#include "shader/cocos/technique.h"

#include "base/choice.h"
#include "base/limits.h"
#include "base/text.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace toon {
namespace {

using Fields = std::map<std::string, YAML::Node>;

EffectPass::Phase phaseOf(const std::string& phase, const std::string& stage) {
    using enum EffectPass::Phase;
    if (phase == "shadow-caster" || phase == "shadow-add")
        return Shadow;
    if (!stage.empty() && stage != "default")
        return None;
    return phase.empty() || phase == "default" || phase == "forward" ? Main : (phase == "forward-add" ? PerLamp : None);
}

class TechniqueReader {
public:
    explicit TechniqueReader(const Source& yaml) : yaml(yaml) {}

    std::vector<EffectPass> read(const std::string& name, const PassState& base) {
        try {
            // The engine's compiler takes a tab for two spaces, where YAML refuses it.
            const YAML::Node root = YAML::Load(replaceAll(flatten(yaml), "\t", "  "));
            const YAML::Node technique = findTechnique(root, name);
            std::vector<EffectPass> passes;
            for (const YAML::Node& pass : list(technique, "passes"))
                passes.push_back(readPass(pass, base, passes));
            return passes;
        } catch (const YAML::Exception& error) {
            throw Error(placeOf(error.mark), "in the CCEffect block: {}", error.msg);
        }
    }

private:
    [[nodiscard]] Place placeOf(const YAML::Mark& mark) const {
        return yaml[std::size_t(std::clamp(mark.line, 0, int(yaml.size()) - 1))].place;
    }

    /// A mapping with its `<<` merges applied, which yaml-cpp leaves to its user.
    Fields fields(const YAML::Node& node, std::size_t depth = 0) {
        if (node.IsNull())
            return {};
        if (!node.IsMap())
            throw Error(placeOf(node.Mark()), "expected 'key: value' pairs here");
        visited += node.size() + 1;
        if (depth > limits::includeDepth || visited > limits::shaderLines)
            throw Error(placeOf(node.Mark()), "the YAML's aliases refer to themselves or expand too far");
        Fields own;
        Fields merged;
        for (const auto& entry : node) {
            if (entry.first.Scalar() != "<<")
                own.emplace(entry.first.Scalar(), entry.second);
            else if (!entry.second.IsSequence())
                merged.merge(fields(entry.second, depth + 1));
            else
                std::for_each(entry.second.begin(), entry.second.end(),
                              [&](const YAML::Node& base) { merged.merge(fields(base, depth + 1)); });
        }
        own.merge(merged);
        return own;
    }

    YAML::Node list(const YAML::Node& parent, const std::string& key) {
        const YAML::Node node = fields(parent)[key];
        if (!node.IsSequence() || node.size() == 0 || node.size() > limits::passes)
            throw Error(placeOf(parent.Mark()), "expected a list of 1 to {} '{}' here", limits::passes, key);
        return node;
    }

    YAML::Node findTechnique(const YAML::Node& root, const std::string& name) {
        std::vector<std::string> names;
        for (const YAML::Node& technique : list(root, "techniques")) {
            const std::string index = std::to_string(names.size());
            const std::string own = fields(technique)["name"].Scalar();
            names.push_back(own.empty() ? index : own);
            if (name.empty() || name == own || name == index)
                return technique;
        }
        throw Error(yaml.front().place, "the effect has no technique '{}', only {}", name, join(names, ", "));
    }

    template <typename Enum>
    void choose(Fields& from, const std::string& key, std::span<const std::string_view> names, Enum& value) const {
        if (const YAML::Node& node = from[key]; !node.IsNull())
            value = Enum(choiceIndex(node.Scalar(), names, key, placeOf(node.Mark())));
    }

    static bool flag(Fields& from, const std::string& key, bool otherwise) {
        return from[key].IsNull() ? otherwise : from[key].as<bool>();
    }

    /// A key with no face in its name serves both.
    std::optional<Stencil> readStencil(Fields depth, const std::string& face) const {
        for (const char* key : {"Test", "Func", "Ref", "ReadMask", "WriteMask", "FailOp", "ZFailOp", "PassOp"}) {
            if (const std::string both = std::string("stencil") + key; depth.contains(both))
                depth.try_emplace(both + face, depth[both]);
        }
        if (!flag(depth, "stencilTest" + face, false))
            return {};
        const auto byte = [&](const char* key, int otherwise) {
            return std::uint8_t(depth[key + face].as<int>(otherwise));
        };
        Stencil stencil{.reference = byte("stencilRef", 1),
                        .readMask = byte("stencilReadMask", 255),
                        .writeMask = byte("stencilWriteMask", 255)};
        choose(depth, "stencilFunc" + face, depthTestNames, stencil.test);
        choose(depth, "stencilFailOp" + face, Stencil::actionNames, stencil.onFail);
        choose(depth, "stencilZFailOp" + face, Stencil::actionNames, stencil.onDepthFail);
        choose(depth, "stencilPassOp" + face, Stencil::actionNames, stencil.onPass);
        return stencil;
    }

    void readState(Fields& entry, EffectPass& pass) {
        Fields raster = fields(entry["rasterizerState"]);
        Fields depth = fields(entry["depthStencilState"]);
        PassState& state = pass.state;
        choose(raster, "cullMode", cullNames, state.cull);
        state.clockwiseFront = !flag(raster, "isFrontFaceCCW", true);
        if (state.depthTest == PassState().depthTest)
            state.depthTest = DepthTest::Less;
        choose(depth, "depthFunc", depthTestNames, state.depthTest);
        state.depthWrite = flag(depth, "depthWrite", state.depthWrite);
        if (!flag(depth, "depthTest", true)) {
            state.depthTest = DepthTest::Always;
            state.depthWrite = false;
        }
        if (const std::array faces{readStencil(depth, "Front"), readStencil(depth, "Back")}; faces[0] || faces[1])
            state.stencil = {faces[0].value_or(Stencil()), faces[1].value_or(Stencil())};
        if (flag(raster, "depthBiasEnabled", raster.contains("depthBias") || raster.contains("depthBiasSlop")))
            state.depthBias = {raster["depthBiasSlop"].as<float>(0), raster["depthBias"].as<float>(0)};
        if (!entry["primitive"].IsNull() && lowercase(entry["primitive"].Scalar()) != "triangle_list")
            pass.unsupported = "a primitive other than triangle_list";
        if (fields(entry["blendState"]).contains("targets"))
            readBlend(fields(list(entry["blendState"], "targets")[0]), pass);
    }

    void readBlend(Fields target, EffectPass& pass) const {
        if (target.contains("blendColorMask")) {
            const std::string mask = lowercase(target["blendColorMask"].Scalar());
            const int bits = target["blendColorMask"].as<int>(mask == "all" ? 15 : 0);
            for (std::size_t i = 0; i < 4; ++i)
                pass.state.colourMask[i] =
                    (bits >> i & 1) != 0 || (mask != "all" && contains(mask, std::string_view("rgba").substr(i, 1)));
        }
        if (!flag(target, "blend", false))
            return;
        Blend& blend = pass.state.blend.emplace();
        choose(target, "blendSrc", Blend::factorNames, blend.color.source);
        choose(target, "blendDst", Blend::factorNames, blend.color.destination);
        choose(target, "blendEq", Blend::operationNames, blend.color.operation);
        choose(target, "blendSrcAlpha", Blend::factorNames, blend.alpha.source);
        choose(target, "blendDstAlpha", Blend::factorNames, blend.alpha.destination);
        choose(target, "blendAlphaEq", Blend::operationNames, blend.alpha.operation);
    }

    static std::optional<Uniform> readValue(const YAML::Node& node, const Place& place) {
        Uniform value{.trimmable = true, .place = place};
        double number = 0;
        bool truth = false;
        if (node.IsNull())
            value.numbers.resize(4);
        else if (node.IsSequence())
            value.numbers = node.as<std::vector<double>>();
        else if (YAML::convert<double>::decode(node, number))
            value.numbers = {number};
        else if (YAML::convert<bool>::decode(node, truth))
            value.numbers = {double(truth)};
        else if (const auto colour = parseColour(node.Scalar().substr(0, node.Scalar().find('-'))))
            return colourUniform(*colour, place);
        else
            return {};
        return value;
    }

    Property readProperty(const std::string& name, const YAML::Node& node, Fields shared) {
        Fields entry = fields(node);
        entry.merge(shared);
        const std::string target = entry["target"].IsNull() ? name : entry["target"].Scalar();
        const std::size_t dot = target.find('.');
        Property property{target.substr(0, dot), dot == std::string::npos ? "" : target.substr(dot + 1),
                          flag(entry, "linear", false), readValue(entry["value"], placeOf(node.Mark()))};
        if (property.swizzle.find_first_not_of("xyzwrgba") != std::string::npos)
            throw Error(placeOf(node.Mark()), "'{}' is not a uniform with components such as .xyz", target);
        Fields sampler = fields(entry["sampler"]);
        if (lowercase(sampler["magFilter"].Scalar()) == "point")
            property.filter = Filter::Nearest;
        choose(sampler, "addressU", std::array<std::string_view, 3>{"clamp", "wrap", "mirror"}, property.wrap);
        return property;
    }

    EffectPass readPass(const YAML::Node& node, const PassState& base, const std::vector<EffectPass>& earlier) {
        Fields entry = fields(node);
        const std::string phase = entry["phase"].Scalar();
        const std::string stage = entry["pass"].Scalar();
        EffectPass pass{.place = placeOf(node.Mark()),
                        .vertex = entry["vert"].Scalar(),
                        .fragment = entry["frag"].Scalar(),
                        .condition = entry["switch"].Scalar(),
                        .phase = phaseOf(phase, stage),
                        .state = base};
        readState(entry, pass);
        for (const auto& [name, value] : fields(entry["embeddedMacros"])) {
            const std::string& text = value.Scalar();
            pass.macros[name] = {text == "true" ? "1" : text == "false" ? "0" : text, pass.place};
        }
        Fields properties = fields(entry["properties"]);
        const Fields shared = fields(properties["__metadata__"]);
        properties.erase("__metadata__");
        for (const auto& [name, value] : properties)
            pass.properties.emplace(name, readProperty(name, value, shared));
        if (const YAML::Node& index = entry["propertyIndex"];
            !index.IsNull() && index.as<std::size_t>() < earlier.size())
            pass.properties.merge(std::map(earlier[index.as<std::size_t>()].properties));
        return pass;
    }

    const Source& yaml;
    std::size_t visited = 0;
};

} // namespace

std::vector<EffectPass> readTechnique(const Source& yaml, const std::string& name, const PassState& base) {
    return TechniqueReader(yaml).read(name, base);
}

} // namespace toon
