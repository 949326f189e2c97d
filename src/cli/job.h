#pragma once

#include "cli/commands.h"
#include "cli/installation.h"
#include "measure/budget.h"
#include "measure/check.h"
#include "report/terminal.h"
#include "suite/repository.h"

namespace toon {

RunOptions runOptionsOf(const DeviceFlags& flags, ProgressLine& progress);
TimingOptions timingOptionsOf(const TimingFlags& flags, const RunOptions& run);

/// Fills in what says how any run was made.
void stamp(Results& results, const std::string& command, const std::string& suite, const RunOptions& run);

/// A suite and the cases that are selected from it, with the steps that the commands on them share.
struct Job {
    /// Throws if a filter selects no case. A shard may be empty.
    explicit Job(const Selection& selection, const DeviceFlags& device = {});

    Results check(const CheckFlags& flags, const fs::path& folder, CheckOptions::Pictures pictures,
                  CheckOptions::Sanitizing sanitizing);
    /// A result for each case, with the errors that planning finds.
    Results plan();

    /// Fills in how the run was made: its identity, its cases' fingerprints, and the warnings.
    void label(Results& results, const std::string& command);

    const Selection& selection;
    FoundSuite found;
    Suite suite;
    /// Before sharding.
    std::vector<Case> filtered;
    Split split;
    std::vector<Case>& cases = split.cases;
    ProgressLine progress;
    RunOptions run;
    Survey survey;

private:
    DeviceFlags device;
    std::optional<HeadCommit> head;
    std::string tolerance;
};

} // namespace toon
