#pragma once

#include "shader/pass.h"

namespace toon::draft {

/// The materials that a file holds or is a stage of, each with its name, its dialect, its stages and its chunks.
std::vector<PassSpec> materialsIn(const fs::path& file, const std::vector<fs::path>& include);

/// The top of the project that holds a file: where its package.json or its .git is.
fs::path projectOf(const fs::path& file);

} // namespace toon::draft
