#pragma once

#include "base/files.h"
#include "results/results.h"

namespace toon {

struct StoredResults {
    fs::path file;
    Results results;
};

/// Joins shards into whole runs, and sets the runs of further devices beside the first. A shard that is missing,
/// repeated or of another identity is an error.
Results mergeResults(std::vector<StoredResults> parts);

} // namespace toon
