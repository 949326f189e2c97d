#pragma once

#include "base/files.h"

namespace toon {

/// The text of a suite, to be stored in `folder`, that draws a shader, an effect or a character. `include` are folders
/// to look for an engine's chunks in, before those around the file.
std::string draftSuite(const fs::path& file, const fs::path& folder, const std::vector<fs::path>& include);

} // namespace toon
