#pragma once

#include "cli/exit_status.h"
#include "measure/options.h"
#include "report/output_folder.h"

namespace toon {

/// Settles and words the results, writes the report if there is a folder for one, and prints them. Errors go to
/// standard error. A browser that drew the run is shown the tally.
ExitStatus deliver(Results& results, const OutputFolder* output, bool isVerbose, const RunOptions* run = nullptr);

} // namespace toon
