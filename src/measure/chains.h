#pragma once

#include "measure/budget.h"

namespace toon {

/// The versions of one case, the oldest first, to be timed in the same rounds. A gate's chain has two, a new case's
/// one, and a history's many.
struct Chain {
    struct Node {
        const Case* source = nullptr;
        Prepared prepared;
        /// From the first round on, for as long as it was needed.
        std::vector<PassTimes> samples;
        /// Its time over that of the nearest older version that can be drawn. Nothing if there is none.
        std::optional<SpeedChange> step;
    };
    std::vector<Node> nodes;
    int framesPerSample = 1;
    /// The newest that can be drawn over the oldest, where there are several.
    std::optional<SpeedChange> drift;
};

struct ChainOptions {
    double threshold = 0.02;
    /// By the rig's clock.
    double deadline = 60;
    std::uint64_t seed = 1;
    std::function<void(const std::string&)> progress = [](const std::string&) {};
};

/// Samples each chain until all its steps have a verdict, and gives the time that this saves to those still open.
/// Returns about how many more seconds it would take to decide those that the deadline left inconclusive.
double timeChains(Rig& rig, std::vector<Chain>& chains, const ChainOptions& options);

/// The same on a rig of its own, within the budget. Books the device, the timer and what was spent.
void timeChains(std::vector<Chain>& chains, double threshold, const TimingOptions& timing, Results& results);

} // namespace toon
