#include "base/limits.h"
#include "base/text.h"
#include "shader/scripts.h"
#include "suite/readers.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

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

Field::Readers targetReaders(PassState& state) {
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
            {"repeat", [&](const Field& f) { readRepeat(f, state); }}};
}

fs::path readShaderPath(const Field& field) {
    if (field.text().empty())
        field.expected("a path, not an empty string");
    requireExists(splitShaderPath(field.path()).first, field.place());
    return field.path();
}

void readInputs(const Field& table, PassSpec& pass) {
    for (const Field& entry : table.entries()) {
        InputSpec& input = pass.inputs[entry.name()] = {.place = entry.place()};
        if (entry.isText())
            input.channel = entry.text();
        else if (entry.isNumber())
            input.numbers = {entry.number()};
        else
            input.numbers = entry.numbers(std::clamp<std::size_t>(entry.items().size(), 1, 4));
    }
}

PartFilter readFilter(const Field& field) {
    PartFilter filter{.place = field.place()};
    const auto readAlpha = [&](const Field& list) {
        for (const Field& item : list.isList() ? list.items() : std::vector{list})
            filter.alpha.push_back(item.choice<Material::Alpha>(Material::alphaNames));
    };
    if (field.isTable())
        field.read({{"materials", [&](const Field& f) { filter.materials = f.texts(); }},
                    {"alpha", readAlpha},
                    {"has", [&](const Field& f) { filter.has = readMaterialKey(f); }}});
    else
        filter.materials = field.texts();
    return filter;
}

/// The keys that a part may have its own of. Each notes that it was set.
Field::Readers partReaders(PassSpec& pass) {
    const auto readBuiltin = [&](const Field& f) {
        pass.three.builtin = ThreeSettings::builtinNames[f.choice<std::size_t>(ThreeSettings::builtinNames)];
    };
    Field::Readers readers = sourceReaders(pass) + drawStateReaders(pass.state) +
                             Field::Readers{{"vertex", [&](const Field& f) { pass.vertex = readShaderPath(f); }},
                                            {"fragment", [&](const Field& f) { pass.fragment = readShaderPath(f); }},
                                            {"effect", [&](const Field& f) { pass.effect = f.existingPath(); }},
                                            {"builtin", readBuiltin},
                                            {"technique", [&](const Field& f) { pass.technique = f.text(); }},
                                            {"material", [&](const Field& f) { readMaterial(f, pass); }},
                                            {"program", [&](const Field& f) { pass.program = f.text(); }},
                                            {"attributes", [&](const Field& f) { readInputs(f, pass); }},
                                            {"uniforms", [&](const Field& f) { readUniforms(f, pass.uniforms); }}};
    for (auto& [key, reader] : readers) {
        reader = [&pass, read = std::move(reader)](const Field& f) {
            read(f);
            pass.given.insert(f.name());
        };
    }
    return readers;
}

void readMaterials(const Field& table, PassSpec& pass) {
    for (const Field& entry : table.entries())
        entry.read(partReaders(pass.materials.emplace_back(PassSpec{entry.name(), entry.place()})));
}

void checkSources(const PassSpec& pass) {
    const ThreeSettings& three = pass.three;
    if (pass.dialect != Dialect::ThreeJs && !three.builtin.empty())
        throw Error(pass.place, "`builtin` needs dialect = \"threejs\"");
    const bool isCocos = pass.dialect == Dialect::Cocos;
    if (!isCocos && !(pass.effect.empty() && pass.technique.empty() && pass.program.empty() && pass.material.empty()))
        throw Error(pass.place, "`effect`, `technique`, `material` and `program` need dialect = \"cocos\"");
    if (pass.fragment.empty() && pass.effect.empty() && three.builtin.empty() &&
        (isCocos || !pass.state.outputs.empty()))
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

void checkTargetsRead(const Variant& variant, const Uniforms& uniforms) {
    for (const auto& [name, uniform] : uniforms) {
        if (uniform.texture && !uniform.texture->target.empty())
            checkTargetName(variant, uniform.texture->target, {}, uniform.place);
    }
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
    ThreeSettings& three = pass.three;
    return targetReaders(pass.state) + partReaders(pass) +
           Field::Readers{
               {"only", [&](const Field& f) { pass.only = readFilter(f); }},
               {"materials", [&](const Field& f) { readMaterials(f, pass); }},
               {"tone_mapping",
                [&](const Field& f) { three.toneMapping = f.choice<std::size_t>(ThreeSettings::toneMappingNames); }},
               {"exposure", [&](const Field& f) { three.exposure = f.number(0); }},
               {"output_space", [&](const Field& f) { three.encodesSrgb = f.choice<int>(spaceNames) == 1; }},
               {"legacy_lights", [&](const Field& f) { three.legacyLights = f.flag(); }}};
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
        const ThreeSettings& three = pass.three;
        const bool setsRenderer = three.toneMapping || three.encodesSrgb || three.legacyLights || three.exposure != 1;
        if (setsRenderer && std::ranges::count(variant.passes, Dialect::ThreeJs, &PassSpec::dialect) == 0)
            throw Error(pass.place,
                        "`tone_mapping`, `exposure`, `output_space` and `legacy_lights` need dialect = \"threejs\"");
        checkTargetsRead(variant, pass.uniforms);
        for (const PassSpec& changes : pass.materials) {
            PassSpec changed = pass;
            layOver(changed, changes);
            changed.place = changes.place;
            checkSources(changed);
            checkTargetsRead(variant, changes.uniforms);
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
