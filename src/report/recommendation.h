#pragma once

#include "results/results.h"

namespace toon {

/// What to ship by a study's times, and how sure that is. Nothing if no method was judged.
std::optional<Recommendation> recommendByTime(const Results& run);

} // namespace toon
