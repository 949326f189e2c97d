#pragma once

#include "measure/options.h"
#include "plan/planner.h"

namespace toon {

/// By case id.
using Survey = std::map<std::string, plan::Facts>;

/// Plans those of the cases that the survey lacks. It needs no device, but a model file may crash its reader, so it
/// runs in workers.
void surveyCases(const std::vector<Case>& cases, const RunOptions& run, Survey& survey);

/// The files that exist among those of these cases.
std::set<fs::path> inputsOf(const std::vector<Case>& cases, const Survey& survey);

/// Of those files' names and contents, wherever they lie and whatever their line ends.
Digest digestOfInputs(const std::vector<Case>& cases, const Survey& survey);

/// Defines that no source mentions, and sweeps whose points draw the same thing. It may survey more of the suite, to
/// be sure that no other case uses a define.
Diagnostics findWarnings(const Suite& suite, const std::vector<Case>& cases, const RunOptions& run, Survey& survey);

} // namespace toon
