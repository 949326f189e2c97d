#pragma once

#include "measure/budget.h"
#include "suite/revision.h"

namespace toon {

struct HistoryOptions {
    /// "A..B"
    std::string range;
    std::vector<std::string> filters;
    std::optional<glm::ivec2> size;
    double threshold = 0.02;
    /// The folder of the compilers' probes.
    fs::path probes;
};

/// Finds the distinct versions of each case of the range's last commit by fingerprint, and times a case's versions in
/// the same rounds. The work tree has no part in it, but for the files that git does not track.
Results traceHistory(const fs::path& suiteFile, const HistoryOptions& history, const RunOptions& run,
                     TimingOptions timing);

} // namespace toon
