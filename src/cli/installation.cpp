#include "cli/installation.h"

#include "base/file_access.h"
#include "base/text.h"
#include "suite/built_in.h"

namespace toon {
namespace {

/// In any letter case, as a file saved on Windows may have it.
std::optional<fs::path> suiteIn(const fs::path& folder) {
    if (isTaken(folder / "suite.toml"))
        return (folder / "suite.toml").lexically_normal();
    for (const std::string& name : namesIn(folder)) {
        if (lowercase(name) == "suite.toml")
            return (folder / name).lexically_normal();
    }
    return {};
}

FoundSuite findUnnamed() {
    if (const auto here = suiteIn("."))
        return {*here, *here, ""};
    std::vector<std::string> below;
    for (const std::string& name : namesIn(".")) {
        if (const auto file = suiteIn(name))
            below.push_back(*file);
    }
    if (below.size() == 1)
        return {below[0], below[0], below[0]};
    const std::string found = below.empty() ? "there is no suite.toml here or a folder down"
                                            : "there are several suites a folder down: " + join(below, ", ");
    if (findWorkTree(fs::current_path()))
        throw Error({},
                    "{}. Name the suite file or its folder after the command, or `builtin` for the built-in variants",
                    found);
    if (!below.empty())
        fmt::print(stderr, "{}. None was named, so this is the built-in suite.\n", found);
    return findSuite("builtin");
}

} // namespace

FoundSuite findSuite(const std::string& argument) {
    if (argument.empty())
        return findUnnamed();
    if (const auto inside = suiteIn(argument))
        return {*inside, displayPath(*inside), argument};
    const fs::path builtIn = builtInSuites() / (argument == "builtin" ? "suite.toml" : argument + ".toml");
    if (!isFile(argument) && !fs::path(argument).has_parent_path() && isFile(builtIn))
        return {builtIn, argument, argument};
    const fs::path file = fs::is_directory(argument) ? fs::path(argument) / "suite.toml" : fs::path(argument);
    return {file, displayPath(file), argument};
}

} // namespace toon
