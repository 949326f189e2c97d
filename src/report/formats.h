#pragma once

#include "base/files.h"
#include "results/results.h"

namespace toon {

std::string junitXml(const Results& results);

/// Short enough for a pull request comment, however many cases there are.
std::string markdownSummary(const Results& results);

/// One row for each timed case, and one for each of its passes.
std::string timingsCsv(const Results& results);

/// In Google Benchmark's layout, which its compare.py reads.
std::string benchmarkJson(const Results& results);

/// What index.html loads from assets/.
constexpr std::array<std::string_view, 13> htmlAssets{
    "report.css", "dom.js",     "address.js", "cases.js", "causes.js",    "charts.js", "times.js",
    "study.js",   "changes.js", "costs.js",   "stage.js", "inspector.js", "report.js"};

/// Writes index.html and what it loads. The pictures are in `folder` already.
void writeHtmlReport(const Results& results, const fs::path& folder);

} // namespace toon
