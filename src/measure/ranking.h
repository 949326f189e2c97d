#pragma once

#include "measure/budget.h"

namespace toon {

/// Times and ranks, group by group, each of the cases that `results` holds for them and that has not failed to draw.
/// Throws, within a second or so, if --budget is too small for the fewest rounds.
void rankCases(const std::vector<Case>& cases, const Study* study, const TimingOptions& options, Results& results);

} // namespace toon
