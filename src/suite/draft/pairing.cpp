#include "suite/draft/pairing.h"

#include "base/file_access.h"
#include "base/text.h"
#include "shader/scripts.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon::draft {
namespace {

struct Stage {
    fs::path path;
    Source source;

    [[nodiscard]] bool has(std::initializer_list<std::string_view> words) const {
        return std::ranges::any_of(words, [&](std::string_view word) { return hasWord(source, word); });
    }
    [[nodiscard]] bool isVertex() const {
        return has({"gl_Position", "project_vertex", "csm_Position", "csm_PositionRaw"}) ||
               (contains(lowercase(path.filename().string()), "vert") && !has({"gl_FragColor"}));
    }
};

std::vector<Stage> stagesIn(const fs::path& path) {
    if (!isScript(path))
        return {{path, loadShader(path)}};
    std::vector<Stage> stages;
    Diagnostics faults;
    for (const std::string& name : shaderNamesIn(path)) {
        try {
            const fs::path named = name == "default" ? path : fs::path(path.native() + "#" + name);
            stages.push_back({named, loadShader(named)});
        } catch (const Error& error) {
            faults.push_back(error.diagnostics().front());
        }
    }
    if (stages.empty() && !faults.empty())
        throw Error(faults);
    return stages;
}

/// The stages in the files beside this one that are of its type or look like shaders.
std::vector<Stage> stagesBeside(const fs::path& file) {
    constexpr std::array extensions{".vert", ".frag", ".vs", ".fs", ".vsh", ".fsh", ".glsl"};
    std::vector<Stage> stages;
    for (const std::string& name : namesIn(file.parent_path())) {
        const fs::path other = file.parent_path() / name;
        if (other == file || !isFile(other) ||
            (other.extension() != file.extension() &&
             std::ranges::count(extensions, lowercase(other.extension().string())) == 0))
            continue;
        try {
            std::ranges::copy_if(stagesIn(other), std::back_inserter(stages),
                                 [](const Stage& stage) { return stage.has({"main"}); });
        } catch (const Error&) {
            // It is no concern of this file's.
        }
    }
    return stages;
}

/// A stage's name without the words that tell the two of a pair apart.
std::string commonName(const fs::path& path) {
    std::string name = lowercase(path.filename().string());
    for (const char* word : {"fragment", "vertex", "shader", "frag", "vert", "glsl", "fsh", "vsh", "fs", "vs"})
        name = replaceAll(name, word, "");
    return name;
}

/// Of the other kind: one that feeds the fragment's inputs, then one of the same name, then the nearest in the file.
const Stage* partnerOf(const Stage& stage, const std::vector<Stage>& others) {
    const auto rank = [&](const Stage& other) {
        const Stage& fragment = stage.isVertex() ? other : stage;
        const Stage& vertex = stage.isVertex() ? stage : other;
        Declarations inputs = declarationsOf(fragment.source, "in");
        inputs.merge(declarationsOf(fragment.source, "varying"));
        const bool isFed =
            std::ranges::all_of(inputs, [&](const auto& input) { return hasWord(vertex.source, input.first); });
        const bool isNamedAlike = commonName(other.path) == commonName(stage.path);
        const Place& a = vertex.source.back().place;
        const Place& b = fragment.source.front().place;
        return std::tuple(other.isVertex() != stage.isVertex() && (isFed || isNamedAlike), isNamedAlike,
                          a.file == b.file, -std::abs(a.line - b.line));
    };
    const auto best = std::ranges::max_element(others, {}, rank);
    return best != others.end() && std::get<0>(rank(*best)) ? &*best : nullptr;
}

fs::path findAbove(const fs::path& file, std::initializer_list<const char*> names) {
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        for (const char* name : names) {
            if (isPresent(folder / name))
                return folder / name;
        }
    }
    return {};
}

bool isOfThree(const Stage& stage) {
    const Declarations declared = declarationsOf(stage.source, "uniform");
    const auto isImplied = [&](const char* name) { return stage.has({name}) && !declared.contains(name); };
    const auto includesChunk = [](const Line& line) {
        const auto [name, rest] = directiveOf(line.text);
        return name == "include" && rest.starts_with('<') && !contains(rest, ".");
    };
    const bool impliesInputs = stage.has({"gl_Position"}) && stage.has({"position"}) && !stage.has({"attribute", "in"});
    return impliesInputs || stage.has({"modelViewMatrix"}) ||
           std::ranges::any_of(std::array{"projectionMatrix", "viewMatrix", "cameraPosition"}, isImplied) ||
           std::ranges::any_of(stage.source, includesChunk) || contains(flatten(stage.source), "csm_");
}

std::string nameOf(const fs::path& path) {
    const auto [file, part] = splitShaderPath(path);
    for (const std::string& each : {part, file.stem().stem().string(), file.parent_path().filename().string()}) {
        std::string name = commonName(each);
        std::erase_if(name, [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) == 0; });
        if (!name.empty() && name != "index")
            return name;
    }
    return "mine";
}

PassSpec materialOf(const Stage* vertex, const Stage& fragment, const fs::path& file) {
    PassSpec spec{.name = nameOf(fragment.path),
                  .place = {file},
                  .vertex = vertex == nullptr ? fs::path() : vertex->path,
                  .fragment = fragment.path};
    if (isOfThree(fragment) || (vertex != nullptr && isOfThree(*vertex)))
        spec.dialect = Dialect::ThreeJs;
    if (contains(flatten(fragment.source), "csm_") || (vertex != nullptr && contains(flatten(vertex->source), "csm_")))
        spec.three.builtin = "MeshToonMaterial";
    return spec;
}

} // namespace

fs::path projectOf(const fs::path& file) {
    const fs::path mark = findAbove(file, {"package.json", ".git"});
    return (mark.empty() ? file : mark).parent_path();
}

std::vector<PassSpec> materialsIn(const fs::path& path, const std::vector<fs::path>& include) {
    const auto [file, part] = splitShaderPath(path);
    const std::vector<Stage> own = part.empty() ? stagesIn(file) : std::vector{Stage{path, loadShader(path)}};
    std::vector<PassSpec> found;
    if (own.size() == 1 && own[0].has({"CCEffect", "CCProgram"})) {
        found.push_back({.name = nameOf(file), .place = {file}, .dialect = Dialect::Cocos, .effect = file});
    } else {
        std::vector<Stage> all = stagesIn(file);
        std::ranges::move(stagesBeside(file), std::back_inserter(all));
        std::erase_if(all, [](const Stage& stage) { return stage.source.empty(); });
        for (const Stage& stage : own) {
            const Stage* partner = stage.has({"main"}) ? partnerOf(stage, all) : nullptr;
            if (stage.has({"main"}) && !stage.isVertex())
                found.push_back(materialOf(partner, stage, file));
            else if (own.size() == 1 && partner != nullptr)
                found.push_back(materialOf(&stage, *partner, file));
        }
    }
    if (found.empty())
        throw Error({file}, "this is no model, and no fragment shader with a main() is in it or goes with it");
    for (PassSpec& spec : found) {
        spec.include = include;
        const fs::path chunks = spec.dialect == Dialect::Cocos
                                    ? findAbove(file, {"editor/assets/chunks", "engine/editor/assets/chunks",
                                                       "cocos-engine/editor/assets/chunks"})
                                    : findAbove(file, {"node_modules/three"});
        if (spec.dialect != Dialect::Glsl && include.empty() && !chunks.empty())
            spec.include.push_back(chunks);
    }
    return found;
}

} // namespace toon::draft
