#pragma once

#include "cli/exit_status.h"
#include "report/output_folder.h"

namespace toon {

/// Settles and words the results, writes the report if there is a folder for one, and prints them. Errors go to
/// standard error.
ExitStatus deliver(Results& results, const OutputFolder* output);

} // namespace toon
