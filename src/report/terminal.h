#pragma once

#include "base/files.h"
#include "base/stopwatch.h"
#include "results/results.h"

namespace toon {

/// The whole run for standard output: the device, the tables, the causes of failure and the tally. Unless it
/// `isVerbose`, what is long is cut short.
std::string terminalReport(const Results& results, bool isVerbose);

/// Each distinct error once, as "file:line: message" lines for standard error.
std::string errorLines(const Results& results);

/// The errors and failures as GitHub Actions commands, with paths relative to `workspace`.
std::string githubAnnotations(const Results& results, const fs::path& workspace);

/// Says on standard error how far the work is: in place on a terminal, and ever more rarely in a log.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(const std::string& text);
    void clear();

private:
    Stopwatch sinceShown;
    double logPause = 5;
    bool isOnScreen = false;
};

} // namespace toon
