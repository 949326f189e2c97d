#include "base/limits.h"
#include "base/text.h"
#include "suite/readers.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

std::optional<Blend> readBlend(const Field& field) {
    using enum Blend::Factor;
    static constexpr std::array<std::string_view, 5> presetNames{"none", "alpha", "premultiplied", "add", "multiply"};
    static const std::array<std::optional<Blend>, 5> presets{
        std::nullopt, Blend{{SrcAlpha, OneMinusSrcAlpha}, {One, OneMinusSrcAlpha}},
        Blend{{One, OneMinusSrcAlpha}, {One, OneMinusSrcAlpha}}, Blend{{SrcAlpha, One}, {One, One}},
        Blend{{DstColor, Zero}, {Zero, One}}};
    if (!field.isTable())
        return presets[field.choice<std::size_t>(presetNames)];
    Blend blend;
    const auto factor = [](const Field& f) { return f.choice<Blend::Factor>(Blend::factorNames); };
    field.read({{"src", [&](const Field& f) { blend.color.source = blend.alpha.source = factor(f); }},
                {"dst", [&](const Field& f) { blend.color.destination = blend.alpha.destination = factor(f); }},
                {"src_alpha", [&](const Field& f) { blend.alpha.source = factor(f); }},
                {"dst_alpha", [&](const Field& f) { blend.alpha.destination = factor(f); }},
                {"op", [&](const Field& f) {
                     blend.color.operation = blend.alpha.operation = f.choice<Blend::Operation>(Blend::operationNames);
                 }}});
    return blend;
}

void readRepeat(const Field& field, PassState& state) {
    state.halving.clear();
    if (field.isTable())
        field.read({{"halve", [&](const Field& f) { state.halving = f.text(); }}});
    else
        state.repeat = field.integer(1, limits::repeats);
}

void readMaterial(const Field& list, PassSpec& pass) {
    std::size_t index = 0;
    for (const Field& item : list.items()) {
        MaterialPass& own = pass.material[index++];
        own.place = item.place();
        item.read({{"defines", [&](const Field& f) { readDefines(f, own.defines); }},
                   {"uniforms", [&](const Field& f) { readUniforms(f, own.uniforms); }}});
    }
}

Field::Readers stateReaders(PassState& state) {
    static constexpr std::array<std::string_view, 2> draws{"mesh", "fullscreen"};
    static constexpr std::array<std::string_view, 2> views{"camera", "light"};
    return {{"draw",
             [&](const Field& f) {
                 state.fullscreen = f.choice<int>(draws) == 1;
                 state.cull = state.fullscreen ? Cull::None : Cull::Back;
                 state.depthTest = state.fullscreen ? DepthTest::Always : DepthTest::LessEqual;
                 state.depthWrite = !state.fullscreen;
             }},
            {"view", [&](const Field& f) { state.fromLight = f.choice<int>(views) == 1; }},
            {"outputs",
             [&](const Field& f) {
                 state.outputs.clear();
                 for (const Field& item : f.items())
                     state.outputs.push_back(item.text());
             }},
            {"depth", [&](const Field& f) { state.depth = f.text(); }},
            {"cull", [&](const Field& f) { state.cull = f.choice<Cull>(cullNames); }},
            {"depth_test", [&](const Field& f) { state.depthTest = f.choice<DepthTest>(depthTestNames); }},
            {"depth_write", [&](const Field& f) { state.depthWrite = f.flag(); }},
            {"blend", [&](const Field& f) { state.blend = readBlend(f); }},
            {"repeat", [&](const Field& f) { readRepeat(f, state); }}};
}

void checkSources(const PassSpec& pass) {
    const bool isCocos = pass.dialect == Dialect::Cocos;
    if (!isCocos && !(pass.effect.empty() && pass.technique.empty() && pass.program.empty() && pass.material.empty()))
        throw Error(pass.place, "`effect`, `technique`, `material` and `program` need dialect = \"cocos\"");
    if (pass.fragment.empty() && pass.effect.empty() && (isCocos || !pass.state.outputs.empty()))
        throw Error(pass.place, "there is no shader: set {}", isCocos ? "`effect` or `fragment`" : "`fragment`");
}

void checkTargetName(const Variant& variant, const std::string& name, std::optional<bool> wantsDepth,
                     const Place& place) {
    const auto found = variant.targets.find(name);
    if (found == variant.targets.end() && name != frameTarget) {
        std::vector<std::string> names = keysOf(variant.targets);
        names.emplace_back(frameTarget);
        throw Error(place, "there is no target '{}'{}", name, didYouMean(name, names));
    }
    const bool isDepth = name != frameTarget && found->second.format == Format::Depth;
    if (wantsDepth && isDepth != *wantsDepth)
        throw Error(place, "'{}' is a {} target, so it goes in `{}`", name, isDepth ? "depth" : "colour",
                    isDepth ? "depth" : "outputs");
}

} // namespace

Field::Readers sourceReaders(PassSpec& pass) {
    return {{"dialect", [&](const Field& f) { pass.dialect = f.choice<Dialect>(dialectNames); }},
            {"include",
             [&](const Field& f) {
                 for (const Field& item : f.items())
                     pass.include.push_back(item.existingPath());
             }},
            {"defines", [&](const Field& f) { readDefines(f, pass.defines); }}};
}

Field::Readers passReaders(PassSpec& pass) {
    return sourceReaders(pass) + stateReaders(pass.state) +
           Field::Readers{{"vertex", [&](const Field& f) { pass.vertex = f.existingPath(); }},
                          {"fragment", [&](const Field& f) { pass.fragment = f.existingPath(); }},
                          {"effect", [&](const Field& f) { pass.effect = f.existingPath(); }},
                          {"technique", [&](const Field& f) { pass.technique = f.text(); }},
                          {"material", [&](const Field& f) { readMaterial(f, pass); }},
                          {"program", [&](const Field& f) { pass.program = f.text(); }},
                          {"uniforms", [&](const Field& f) { readUniforms(f, pass.uniforms); }}};
}

TargetSpec readTarget(const Field& table) {
    if (table.name() == frameTarget)
        throw Error(table.place(), "'frame' is the picture itself; give this target another name");
    TargetSpec target{.place = table.place()};
    table.read({{"format", [&](const Field& f) { target.format = f.choice<Format>(formatNames); }},
                {"size", [&](const Field& f) { target.size = f.size(); }},
                {"scale", [&](const Field& f) { target.scale = f.number(0.001, 8); }},
                {"clear", [&](const Field& f) {
                     target.clear = f.isText() && f.text() == "background" ? std::nullopt : std::optional(f.colour());
                 }}});
    return target;
}

void checkPasses(const Variant& variant) {
    std::set<std::string> names;
    std::set<std::string, std::less<>> written;
    for (const PassSpec& pass : variant.passes) {
        const PassState& state = pass.state;
        checkSources(pass);
        if (!names.insert(pass.name).second)
            throw Error(pass.place, "two passes are named '{}'", pass.name);
        if (state.outputs.empty() && state.depth.empty())
            throw Error(pass.place, "a pass with no outputs needs a `depth` target");
        if (std::set(state.outputs.begin(), state.outputs.end()).size() != state.outputs.size())
            throw Error(pass.place, "a target stands twice in `outputs`");
        const bool writesFrame = std::ranges::count(state.outputs, frameTarget) > 0;
        if (variant.scene.samples > 1 && writesFrame && (state.outputs.size() > 1 || !state.depth.empty()))
            throw Error(pass.place, "with MSAA, a pass cannot write the frame and a named target together");
        for (const auto& [name, uniform] : pass.uniforms) {
            if (uniform.texture && !uniform.texture->target.empty())
                checkTargetName(variant, uniform.texture->target, {}, uniform.place);
        }
        for (const std::string& output : state.outputs)
            checkTargetName(variant, output, false, pass.place);
        if (!state.depth.empty())
            checkTargetName(variant, state.depth, true, pass.place);
        written.insert(state.outputs.begin(), state.outputs.end());
    }
    if (!written.contains(frameTarget))
        throw Error(variant.place, "no pass writes to \"frame\"");
}

} // namespace toon
