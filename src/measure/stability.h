#pragma once

#include "measure/options.h"

namespace toon {

/// Draws each picture that could become a reference once more, in a new process. One that comes out otherwise fails,
/// and can no longer be accepted. `folder` holds the pictures, and `results` has the same order as `cases`.
void refuseUnstable(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder, std::size_t workers,
                    Results& results);

} // namespace toon
