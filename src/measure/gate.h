#pragma once

#include "measure/budget.h"
#include "measure/survey.h"
#include "results/gating.h"

namespace toon {

/// One version of a suite's cases, planned.
struct Side {
    const std::vector<Case>& cases;
    const Survey& survey;
};

/// Gives each case that `results` holds for `current`, and that has not failed to draw, its verdict against the case
/// of the same id on the other side. Cases with one fingerprint are not drawn; if that is all, no device is opened.
/// A case whose other version cannot be drawn gets `otherErrors` and no verdict.
void gateCases(const Side& current, const Side& other, const GateOptions& gate, const TimingOptions& timing,
               Results& results);

} // namespace toon
