#pragma once

#include "suite/suite.h"

#include <set>

namespace toon {

/// The pictures among a suite's references that belong to none of its cases.
struct Strays {
    /// toonbench wrote them here for this suite, and no suite wants them.
    std::vector<fs::path> orphans;
    /// Those for which that cannot be shown, each with the reason.
    Diagnostics kept;
};

/// `suite` is the whole suite, never a filtered one.
Strays findStrays(const Suite& suite);

/// Removes them, and the folders that this leaves empty.
void pruneOrphans(const std::vector<fs::path>& orphans);

/// How a reference's label names the suite.
std::string suiteLabel(const Suite& suite);

/// The image files that the suite's uniforms name, by their real paths.
std::set<fs::path> texturesOf(const Suite& suite);

} // namespace toon
