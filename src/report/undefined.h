#pragma once

#include "results/results.h"

namespace toon {

/// What is wrong, with no figures, so that it is the same in each case that meets it: "pow of a negative base".
std::string titleOf(const UndefinedUse& use);

/// With its values and its pixel, at its line.
Diagnostic describe(const UndefinedUse& use);

/// One for each line and kind that is not waived, with the first case that meets it and how many more do.
Diagnostics undefinedWarnings(const Results& run);

/// A line for each thing that is waived, with its reason.
std::vector<std::string> waivedLines(const Results& run);

} // namespace toon
