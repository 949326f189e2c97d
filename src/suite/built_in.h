#pragma once

#include "base/files.h"

namespace toon {

/// Where the suites that come with toonbench lie: in its installation, or else in the sources that it was built from.
fs::path builtInSuites();

} // namespace toon
