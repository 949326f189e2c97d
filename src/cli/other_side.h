#pragma once

#include "cli/job.h"
#include "measure/cost.h"
#include "measure/other_version.h"
#include "results/gating.h"

namespace toon {

/// What --against names: stored results, another suite, or a git revision. Without that option it gates nothing.
class OtherSide {
public:
    /// Reads it at once, so that a mistake in it costs no run.
    OtherSide(Job& job, const GateFlags& flags);

    [[nodiscard]] bool canBeDrawn() const { return other.has_value(); }

    /// Plans its cases that the job has too, and says in the results which those are.
    void plan(Results& results);
    void gateTimes(Results& results, const TimingOptions& options);
    void gateStoredTimes(Results& results) const;
    void gateCosts(Results& results, const Compilers& compilers);
    void keepReplacedReferences(Results& results, const fs::path& folder) const;
    /// Adds the gate to the identity of labelled results.
    void label(Results& results);

private:
    /// Cases that a filter or a shard left out of this run are neither removed nor unshared.
    void excuseUnselected(Results& results) const;

    Job& job;
    const GateFlags& flags;
    GateOptions gate;
    std::optional<StoredResults> stored;
    std::optional<OtherVersion> other;
    std::vector<Case> cases;
    Survey survey;
};

} // namespace toon
