#include "suite/draft/draft.h"

#include "base/text.h"
#include "scene/import.h"
#include "shader/engine_uniforms.h"
#include "shader/functions.h"
#include "shader/preprocess.h"
#include "shader/scripts.h"
#include "shader/syntax.h"
#include "shader/translate.h"
#include "suite/draft/pairing.h"
#include "suite/draft/values.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace toon {
namespace {

constexpr std::string_view head = "#:schema ./suite.schema.json\nbackground = \"#DDE3EA\"\n";

std::string inQuotes(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

std::string pathFrom(const fs::path& folder, const fs::path& file) {
    return inQuotes(file.lexically_relative(fs::weakly_canonical(folder)));
}

std::string draftForModel(const fs::path& file, const fs::path& folder) {
    const Model model = importModel(file);
    const Contents contents = contentsOf(model);
    std::string text = fmt::format("{}meshes = [{{ mesh = {}{}{} }}]\nlight.ambient = [0.15, 0.15, 0.2]\n", head,
                                   pathFrom(folder, file),
                                   contents.clips.empty() ? "" : ", animation = " + inQuotes(contents.clips.front()),
                                   model.facesBackwards ? ", rotate = [0, 180, 0]" : "");
    return text + "# `toonbench list --contents` names its nodes, materials, clips and "
                  "morphs.\n\n[variants.as-authored]\nextends = \"builtin:vrm\"\n";
}

/// Lists what a material's shaders read and nothing else sets.
class InputLister {
public:
    InputLister(const draft::ScriptValues& scripts, const Scene& scene) : scripts(scripts), scene(scene) {}

    void add(const Pass& pass) {
        for (const auto& [name, uniform] : engineUniforms(pass, scene, scene.size, {0, 0, 0, 1}))
            known.emplace(rootName(name));
        for (const auto& [name, uniform] : pass.uniforms) {
            known.emplace(rootName(name));
            // An effect's defaults are shown as comments, since a colour that is set is decoded and a default is not.
            if (pass.dialect == Dialect::Cocos && !uniform.place.file.empty() && !uniform.numbers.empty() &&
                !uniform.texture)
                defaults.insert(fmt::format("# uniforms.{} = [{:g}]\n", name, fmt::join(uniform.numbers, ", ")));
        }
        for (const Source* stage : {&pass.vertex, &pass.fragment}) {
            if (const auto lacking =
                    std::ranges::find_if(*stage, [](const Line& line) { return contains(line.fault, "`include`"); });
                lacking != stage->end())
                throw Error(lacking->place, "{}", lacking->fault);
            Source reached = preprocess(*stage)->code;
            dropUncalledFunctions(reached);
            WordCounts words = countWords(reached);
            const Code code(std::move(reached));
            const Outline outline = outlineOf(code);
            for (const Variable& variable : outline.variables) {
                const std::string name(code[variable.name]);
                const bool isAttribute =
                    variable.kind == Variable::Kind::Input && stage == &pass.vertex && !inputsOf(pass).contains(name);
                if ((!isAttribute && variable.kind != Variable::Kind::Uniform) || variable.hasInitializer ||
                    words[name] < 2 || !known.insert(name).second)
                    continue;
                std::string value = scripts.find(name, variable.type, code.placeOf(variable.name));
                const bool isGuess = value.empty() || variable.isArray || isAttribute;
                value = isAttribute ? draft::guessAttribute(name)
                                    : (isGuess ? valueFor(code, outline, variable, 0) : value);
                lines += fmt::format("{}.{} = {}{}\n", isAttribute ? "attributes" : "uniforms", name, value,
                                     isGuess ? "  # a guess" : "");
            }
        }
    }

    [[nodiscard]] std::string text() const { return lines + join({defaults.begin(), defaults.end()}, ""); }

private:
    static std::string valueFor(const Code& code, const Outline& outline, const Variable& variable, int depth) {
        std::string value = draft::guessValue(
            std::string(code[variable.name]),
            isNumericType(variable.type) || contains(variable.type, "sampler") ? variable.type : "float");
        if (const auto members = outline.structs.find(variable.type); members != outline.structs.end() && depth < 3) {
            std::vector<std::string> parts;
            for (const Variable& member : members->second)
                parts.push_back(fmt::format("{} = {}", code[member.name], valueFor(code, outline, member, depth + 1)));
            value = "{ " + join(parts, ", ") + " }";
        }
        if (!variable.isArray)
            return value;
        std::string count(code[code[variable.name + 1] == "[" ? variable.name + 2 : variable.name - 2]);
        for (const Variable& constant : outline.variables)
            count = constant.isConstant && code[constant.name] == count ? code[constant.name + 2] : count;
        return "[" +
               join(std::vector(std::size_t(std::clamp(std::atoi(count.c_str()), 1, depth == 0 ? 256 : 16)), value),
                    ", ") +
               "]";
    }

    const draft::ScriptValues& scripts;
    const Scene& scene;
    std::set<std::string, std::less<>> known;
    std::string lines;
    std::set<std::string> defaults;
};

std::string draftVariant(PassSpec spec, const fs::path& folder, const draft::ScriptValues& scripts) {
    std::string text =
        spec.dialect == Dialect::Glsl ? "" : fmt::format("dialect = \"{}\"\n", dialectNames[std::size_t(spec.dialect)]);
    std::string own;
    for (const auto& [key, file] :
         {std::pair("effect", spec.effect), {"vertex", spec.vertex}, {"fragment", spec.fragment}}) {
        text += file.empty() ? "" : fmt::format("{} = {}\n", key, pathFrom(folder, file));
        own += file.empty() ? "" : flatten(loadShader(file));
    }
    std::vector<std::string> include;
    std::ranges::transform(spec.include, std::back_inserter(include),
                           [&](const fs::path& each) { return pathFrom(folder, each); });
    text += include.empty() ? "" : "include = [" + join(include, ", ") + "]\n";
    text += spec.three.builtin.empty() ? "" : fmt::format("builtin = \"{}\"  # a guess\n", spec.three.builtin);

    for (const auto& [name, value] : scripts.defines) {
        if (!isIdentifier(name) || !hasWord(own, name) || contains(own, "#define " + name))
            continue;
        text += fmt::format("defines.{} = {}\n", name, value);
        spec.defines[name] = {value == "true" ? "1" : value, spec.place};
    }

    Scene scene;
    Traits traits;
    traits.hasShadow =
        spec.dialect == Dialect::ThreeJs && (contains(own, "getShadow") || contains(own, "directionalShadowMap"));
    text += traits.hasShadow ? "light.shadow = { bias = -0.001 }\n" : "";
    std::vector<std::string> lamps;
    const auto addLamp = [&](const char* mark, Lamp::Type type, const char* keys) {
        if (spec.dialect != Dialect::ThreeJs || !contains(replaceAll(own, " ", ""), mark))
            return;
        traits.lights.push_back(scene.lamps.emplace_back(Lamp{type}).type);
        lamps.push_back(fmt::format(R"({{ type = "{}", {} }})", Lamp::typeNames[std::size_t(type)], keys));
    };
    addLamp("directionalLights[1]", Lamp::Type::Directional, "direction = [-1, 0, 0.3], color = [0.3, 0.3, 0.3]");
    addLamp("pointLights[", Lamp::Type::Point, "position = [1, 1, 2]");
    addLamp("spotLights[", Lamp::Type::Spot, "position = [0, 1.5, 1.5]");
    text += lamps.empty() ? "" : "lights = [" + join(lamps, ", ") + "]\n";
    text += traits.hasShadow && contains(own, "ShadowMap[1]") && !spec.defines.contains("NUM_DIR_LIGHT_SHADOWS")
                ? "defines.NUM_DIR_LIGHT_SHADOWS = 2\n"
                : "";
    InputLister lister(scripts, scene);
    for (const Pass& pass : translate(spec, traits, {}).passes) {
        lister.add(pass);
        if (pass.quirks.lightScale > 1 && hasWord(own, "directionalLights"))
            text += "light.color = [0.3, 0.3, 0.3]  # this version of three multiplies it by pi\n";
    }
    return text + lister.text();
}

} // namespace

std::string draftSuite(const fs::path& given, const fs::path& folder, const std::vector<fs::path>& include) {
    requireExists(splitShaderPath(given).first, {});
    const fs::path file = fs::weakly_canonical(fs::absolute(given));
    if (isModelFile(file))
        return draftForModel(file, fs::absolute(folder));
    std::vector<fs::path> folders;
    std::ranges::transform(include, std::back_inserter(folders),
                           [](const fs::path& each) { return fs::absolute(each).lexically_normal(); });
    const std::vector<PassSpec> materials = draft::materialsIn(file, folders);
    const draft::ScriptValues scripts(splitShaderPath(file).first);
    std::string text = std::string(head) + "meshes = [\"sphere\", \"teapot\"]\n";
    std::map<std::string, int> names;
    for (const PassSpec& spec : materials) {
        const int count = ++names[spec.name];
        try {
            text += fmt::format("\n[variants.{}{}]\n{}", spec.name, count > 1 ? fmt::format("-{}", count) : "",
                                draftVariant(spec, fs::absolute(folder), scripts));
        } catch (const Error& error) {
            if (spec.dialect == Dialect::Glsl || !spec.include.empty() || !contains(error.what(), "`include`"))
                throw;
            throw Error(error.diagnostics().front().place,
                        "this needs the engine's chunks, and none were found near it; name {} with --include",
                        spec.dialect == Dialect::Cocos ? "the engine's editor/assets/chunks"
                                                       : "the folder of the three package");
        }
    }
    return text;
}

} // namespace toon
