#pragma once

#include "base/files.h"

#include <functional>

// A tree is a set of Debian's packages, unpacked in the user's cache and never installed. It is whole, or absent.
namespace toon::compiler {

constexpr std::string_view fetchCommand = "toonbench fetch-compilers";

/// $XDG_CACHE_HOME/toonbench, or ~/.cache/toonbench.
fs::path cacheFolder();

/// `architecture` is "amd64" or "arm64".
fs::path treeFolder(std::string_view architecture);

/// Fetches the trees that are missing. With no `mirror` it takes Debian's archive from the machine's apt sources.
void fetchTrees(const std::string& mirror, const std::function<void(const std::string&)>& say);

} // namespace toon::compiler
