#pragma once

#include "results/results.h"

namespace toon {

/// For each ranking of a study, in plain words: the cheapest, the cleanest, and those that another beats on both.
/// Neighbouring rankings with one answer share a sentence, so the sentences show where the answer changes.
std::vector<std::string> drawConclusions(const Results& run);

} // namespace toon
