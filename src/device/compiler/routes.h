#pragma once

#include "base/files.h"
#include "device/compiler/gpus.h"

namespace toon::compiler {

/// One way to start a probe on a GPU's compiler.
struct Route {
    const Gpu* gpu = nullptr;
    std::vector<std::string> command;
    /// As Process takes it. Nothing of the user's own is left, so no setting of theirs can move a figure.
    std::vector<std::string> environment;
    /// Changes when the compiler's files do.
    std::string stamp;
    /// What the driver calls itself, once it has answered.
    std::string version;
};

/// Changes when the probes do.
std::string probeVersion();

/// The routes whose files exist: the system's own first, then the fetched trees. `probes` is the programs' folder.
std::vector<Route> routesTo(const Gpu& gpu, const fs::path& probes);

} // namespace toon::compiler
