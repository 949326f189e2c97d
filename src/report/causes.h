#pragma once

#include "results/results.h"

namespace toon {

/// Cases that did not pass for one and the same reason.
struct Cause {
    Status status = Status::Fail;
    std::string title;
    /// The first stands for all: the title and `details` are about it.
    std::vector<const CaseResult*> cases;
    std::vector<std::string> details;
    /// Under --against, the files and suite keys that differ for these cases.
    std::vector<std::string> changedInputs;
    /// Accepts these pictures, and no others.
    std::string acceptCommand;
};

/// Errors first, then failures, missing references, and what is undecided or skipped.
std::vector<Cause> causesOf(const Results& run);

/// "toon on sphere, cube; ramp on 6 meshes", for at most a few variants.
std::string casesOf(const Cause& cause);

} // namespace toon
