#pragma once

#include "measure/survey.h"

namespace toon {

struct CheckOptions {
    enum class Pictures {
        /// Only what could become a reference.
        ForAccepting,
        /// Also each reference, and the difference map of each failure.
        ForReport,
        /// Also the picture and the map of a case that passes with differences.
        All
    };

    /// Which cases are searched for undefined operations, and whether one that is not waived fails.
    enum class Sanitizing { Failures, All, Strictly };

    /// Laid over each variant's own.
    Tolerance tolerance;
    /// Pictures go under this folder.
    fs::path folder;
    Pictures pictures = Pictures::ForReport;
    /// 0 chooses from the number of cores and cases.
    std::size_t workers = 0;
    Sanitizing sanitizing = Sanitizing::Failures;
};

/// Renders each case and compares it with its reference. It writes no reference, and adds each case to the survey.
Results checkCases(const Suite& suite, const std::vector<Case>& cases, const RunOptions& run,
                   const CheckOptions& options, Survey& survey);

} // namespace toon
