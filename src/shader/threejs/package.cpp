#include "shader/threejs/package.h"

#include "base/text.h"
#include "shader/script_tokens.h"
#include "shader/scripts.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace toon {
namespace {

constexpr const char* chunkFolder = "src/renderers/shaders/ShaderChunk";

/// Until r99 a chunk was a plain file. Since then it is a module that exports one string.
std::optional<fs::path> fileOf(const fs::path& stem) {
    for (const char* extension : {".glsl.js", ".glsl"}) {
        if (const fs::path file = stem.native() + extension; isFile(file))
            return file;
    }
    return {};
}

} // namespace

ThreePackage::ThreePackage(std::vector<fs::path> folders) : include(std::move(folders)) {
    for (const fs::path& each : include) {
        for (const fs::path& candidate : {each, each / "three", each / "node_modules/three"}) {
            if (folder.empty() && isPresent(candidate / chunkFolder))
                folder = candidate;
        }
    }
    if (folder.empty() || !isFile(folder / "src/constants.js"))
        return;
    const std::string constants = readText(folder / "src/constants.js");
    if (const std::size_t at = constants.find_first_of("0123456789", constants.find("REVISION"));
        at != std::string::npos)
        revision = int(std::min(std::strtol(&constants[at], nullptr, 10), long{revision}));
}

Included ThreePackage::find(const std::string& name, const Place& from) const {
    if (fs::path(name).has_extension()) {
        std::vector<fs::path> folders{fs::path(from.file).parent_path()};
        folders.insert(folders.end(), include.begin(), include.end());
        const fs::path file = findInFolders(name, folders, "", "");
        return {fs::weakly_canonical(file), loadShader(file)};
    }
    // A project that adds chunks to three's keeps each in a file of its name.
    std::vector<fs::path> folders = include;
    folders.push_back(fs::path(from.file).parent_path());
    if (!folder.empty())
        folders.insert(folders.begin(), folder / chunkFolder);
    for (const fs::path& each : folders) {
        if (const auto file = fileOf(each / name))
            return {*file, loadShader(*file)};
    }
    findInFolders(name, folder.empty() ? std::vector<fs::path>() : std::vector{folder / chunkFolder},
                  revision < 99 ? ".glsl" : ".glsl.js",
                  folder.empty() ? "; set `include` to the folder of the three package"
                                 : " among the chunks of this version of three");
    return {};
}

bool ThreePackage::hasChunk(const std::string& name) const {
    return !folder.empty() && fileOf(folder / chunkFolder / name);
}

std::optional<Source> ThreePackage::stock(const std::string& name, bool isVertex) const {
    const fs::path stem = folder / "src/renderers/shaders/ShaderLib" / name;
    if (const auto both = fileOf(stem))
        return loadShader(both->native() + (isVertex ? "#vertex" : "#fragment"));
    const auto file = fileOf(stem.native() + (isVertex ? "_vert" : "_frag"));
    return file ? std::optional(loadShader(*file)) : std::nullopt;
}

std::optional<Uniform> ThreePackage::reflectanceTable() const {
    const fs::path file = folder / "src/renderers/shaders/DFGLUTData.js";
    if (!isFile(file))
        return {};
    // It is a square of pairs of half floats, written in hex.
    std::vector<float> pairs;
    for (const ScriptToken& token : tokenizeScript(readText(file), 1)) {
        if (token.text.starts_with("0x"))
            pairs.push_back(glm::unpackHalf1x16(std::uint16_t(std::strtoul(token.text.c_str(), nullptr, 16))));
    }
    const int side = int(std::sqrt(pairs.size() / 2));
    if (side == 0 || pairs.size() != 2 * std::size_t(side) * std::size_t(side))
        return {};
    TextureSpec table{.width = side};
    for (std::size_t i = 0; i < pairs.size(); i += 2)
        table.floats.insert(table.floats.end(), {pairs[i], pairs[i + 1], 0, 1});
    return Uniform{.texture = std::move(table)};
}

} // namespace toon
