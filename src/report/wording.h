#pragma once

#include "results/results.h"

// Figures and sentences that several reports share.
namespace toon {

/// "1.23 ms", "456 µs".
std::string duration(double nanoseconds);
/// "1.21 to 1.25", in the unit of the median.
std::string durationInterval(const Estimate& time);
/// A ratio as a change: "+5.1% (+4.8% to +5.5%)".
std::string percentChange(const Estimate& ratio);
/// "3"; "=3" where the rank is shared by equals, and "?3" where noise hides the order.
std::string rankLabel(const CaseResult& result, const std::vector<const CaseResult*>& ranking);
std::string nanosecondsPerPixel(const Estimate& time, std::uint64_t shadedPixels);
/// "hull 0.41 ms, shade 1.20 ms"; nothing for a single pass.
std::string passTimes(const Timing& timing);

/// The swept values but the size: "LEVELS=4 pose=side".
std::string pointOf(const CaseResult& result);
/// The device, or the compilers of a run that has none.
std::string whereOf(const Results& run);

/// "170 passed, 2 failed, 1 skipped, 3 undecided". Missing references and errors count as failed.
std::string tally(const Results& results);
/// "3 slower, 1 faster, 160 same (150 identical), 2 inconclusive"
std::string speedTally(const Results& results);

std::string shortCommit(const std::string& commit);
/// A line for each reference that differs from the other side's, with where both pictures are in the report.
std::vector<std::string> replacedReferences(const Results& results);
std::vector<std::string> changedWithinTolerance(const Results& results);
/// A line for each case whose other version cannot be drawn, with why.
std::vector<std::string> uncomparedCases(const Results& results);
std::vector<std::string> recommendationLines(const StudyInfo& study);
/// A line for each commit at which something could not be read or drawn.
std::vector<std::string> historyFaults(const Results& results);

/// The message, then the figures and the tolerance in force.
std::vector<std::string> explain(const CaseResult& result, const DeviceInfo& device);

/// What a terminal would act on or XML forbids becomes '?', and broken UTF-8 is mended. Line feeds and tabs stay.
std::string printable(std::string_view text);

} // namespace toon
