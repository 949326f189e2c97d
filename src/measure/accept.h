#pragma once

#include "measure/options.h"

namespace toon {

struct AcceptOptions {
    /// Write the device's own references, and leave the shared ones alone.
    bool forDevice = false;
    /// The run was drawn with --mediump.
    bool isMediump = false;
    Tolerance tolerance;
};

struct Accepted {
    std::vector<fs::path> written;
    /// Copies of the references that were replaced though toonbench had not written them.
    std::vector<fs::path> backups;
};

/// Makes the pictures of a finished run the references of the selected cases, where those are missing or still
/// fail. Accepted cases become passes. A case whose reference is also wanted as something else becomes an error.
Accepted acceptRun(const Suite& suite, const std::vector<Case>& selected, Results& run, const fs::path& runFolder,
                   const AcceptOptions& options);

} // namespace toon
