#include "shader/cocos/program.h"

#include "base/embedded.h"
#include "base/text.h"
#include "shader/cocos/macros.h"
#include "shader/functions.h"
#include "shader/includes.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

/// Until Creator 3.6 all chunks lay in one folder, and many had "cc-" in front.
std::optional<fs::path> findMovedChunk(const std::string& name, const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) {
        for (const char* home :
             {"builtin/uniforms", "legacy", "legacy/main-functions", "common", "common/color", "common/data",
              "common/lighting", "common/math", "common/texture", "builtin/internal"}) {
            for (const std::string& stem : {name, name.substr(name.starts_with("cc-") ? 3 : 0)}) {
                if (const fs::path file = folder / home / (stem + ".chunk"); isFile(file))
                    return file;
            }
        }
    }
    return {};
}

Included findChunk(std::string name, const Place& from, const EffectFile& effect,
                   const std::vector<fs::path>& chunkFolders) {
    if (name.ends_with(".chunk"))
        name.resize(name.rfind('.'));
    if (const auto own = effect.programs.find(name); own != effect.programs.end())
        return {"CCProgram " + name, own->second};
    if (const std::string last = fs::path(name).filename(); last == "cc-global" || last == "cc-local")
        return {last, generatedSource(embeddedFile(fmt::format("shader/cocos/{}.glsl", last)), from)};

    std::vector<fs::path> folders{fs::path(from.file).parent_path()};
    for (const fs::path& folder : chunkFolders)
        folders.insert(folders.end(), {folder, folder / "editor/assets/chunks"});
    const bool isInPlace =
        std::ranges::any_of(folders, [&](const fs::path& folder) { return isFile(folder / (name + ".chunk")); });
    const auto moved = isInPlace ? std::nullopt : findMovedChunk(name, folders);
    const fs::path file =
        moved ? *moved
              : findInFolders(name, folders, ".chunk",
                              chunkFolders.empty() ? "; set `include` to the engine's editor/assets/chunks folder"
                                                   : " among the chunks");
    Source source = loadSource(file);
    // Some of the engine's chunks have no-break spaces, which JavaScript takes for blanks.
    for (Line& line : source)
        line.text = replaceAll(line.text, "\u00A0", " ");
    return {fs::weakly_canonical(file), std::move(source)};
}

/// Descriptor sets are Vulkan's, and GLSL 3 has no locations for varyings. Inputs are bound by name.
void dropLayouts(Source& source, Stage stage) {
    for (Line& line : source) {
        if (firstToken(line.text) == "layout" && !(stage == Stage::Fragment && hasWord(line.text, "out")))
            line.text.erase(0, line.text.find(')') + 1);
    }
}

/// Members become plain uniforms, as the engine makes them for WebGL 1. The linker then tells which are really
/// read; in a std140 block all count as active.
void openUniformBlocks(Source& source) {
    enum class State { Outside, AfterUniform, AfterName, Inside, InMember, AfterBlock } state = State::Outside;
    std::vector<std::string_view> code;
    const Source original = source;
    for (const Line& line : original) {
        if (directiveOf(line.text).name.empty())
            std::ranges::copy(tokenize(line.text), std::back_inserter(code));
    }
    std::size_t next = 0;
    const auto rewrite = [&](std::string_view token) -> std::optional<std::string> {
        ++next;
        switch (state) {
        case State::Outside:
            if (token != "uniform" || next + 1 >= code.size() || code[next + 1] != "{")
                return {};
            state = State::AfterUniform;
            return "";
        case State::AfterUniform: state = State::AfterName; return "";
        case State::AfterName: state = State::Inside; return "";
        case State::Inside:
            state = token == "}" ? State::AfterBlock : State::InMember;
            return token == "}" ? "" : "uniform " + std::string(token);
        case State::InMember: state = token == ";" ? State::Inside : State::InMember; return {};
        default: state = State::Outside; return token == ";" ? std::optional("") : std::nullopt;
        }
    };
    for (Line& line : source) {
        if (directiveOf(line.text).name.empty())
            line.text = replaceWords(line.text, rewrite);
    }
}

} // namespace

Source buildProgram(const EffectFile& effect, const std::string& reference, Stage stage,
                    const std::vector<fs::path>& chunkFolders, const Place& place) {
    const std::size_t colon = reference.find(':');
    const std::string name = reference.substr(0, colon);
    const std::string entry = colon == std::string::npos ? "main" : reference.substr(colon + 1);
    const IncludeRules rules{
        [&](const std::string& chunk, const Place& from) { return findChunk(chunk, from, effect, chunkFolders); },
        true};
    try {
        rules.find(name, place);
    } catch (const Error&) {
        const std::string hint = didYouMean(name, keysOf(effect.programs));
        throw Error(place, "there is no CCProgram or chunk named '{}'{}", name,
                    hint.empty() ? "; chunks are looked for in the `include` folders" : hint);
    }

    const bool isOldEngine = std::ranges::any_of(chunkFolders, [](const fs::path& folder) {
        return isFile(folder / "cc-global.chunk") || isFile(folder / "editor/assets/chunks/cc-global.chunk");
    });
    Source source =
        expandEffectMacros(expandIncludes({{fmt::format("#include <{}>", name), place, {}}}, rules), isOldEngine);
    // Past WebGL 2's version the chunks take the engine's Vulkan path, with types that OpenGL lacks.
    for (Line& line : source) {
        if (contains(line.text, "__VERSION__"))
            line.text = replaceWord(line.text, "__VERSION__", "300");
    }
    dropLayouts(source, stage);
    openUniformBlocks(source);
    if (entry != "main") {
        const std::string main = stage == Stage::Vertex ? fmt::format("void main() {{ gl_Position = {}(); }}", entry)
                                                        : fmt::format("layout(location = 0) out vec4 cc_FragColor;\n"
                                                                      "void main() {{ cc_FragColor = {}(); }}",
                                                                      entry);
        append(source, generatedSource(main, place));
    }
    // The engine does so too, and its chunks rely on it: such a function may use names that are never declared.
    dropUncalledFunctions(source);
    return source;
}

} // namespace toon
