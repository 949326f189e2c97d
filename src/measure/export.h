#pragma once

#include "measure/options.h"

namespace toon {

struct Exported {
    std::vector<fs::path> written;
    /// Of the variants that have no final GLSL.
    Diagnostics errors;
};

/// Writes each pass's final GLSL as FOLDER/VARIANT/PASS.vert and .frag. It writes nothing, and throws, if one of
/// those files is there and is not as an export left it.
Exported exportShaders(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder);

} // namespace toon
