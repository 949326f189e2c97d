#pragma once

#include "base/files.h"
#include "base/process.h"

namespace toon {

struct FoundSuite {
    fs::path file;
    /// For summaries: the path, or a built-in suite's name.
    std::string name;
    /// What a later command has to say to get this suite; empty for suite.toml in the working folder.
    std::string argument;
};

/// A file or a folder with a suite.toml; else the name of a built-in suite. With no argument: suite.toml in the working
/// folder, or the only one that lies a folder down. Failing that it is the built-in variants, but never inside a git
/// work tree, where a run that passes would be taken to speak of the project.
FoundSuite findSuite(const std::string& argument);

} // namespace toon
