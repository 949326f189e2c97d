#pragma once

#include "measure/options.h"

namespace toon {

/// Draws one picture of each variant that was timed into `folder`, so that a study can show its methods. `results` has
/// the order of `cases`.
void drawPortraits(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder, Results& results);

} // namespace toon
