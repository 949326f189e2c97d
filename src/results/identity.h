#pragma once

#include "results/results.h"

namespace toon {

/// Why runs are brought together. Each purpose lets other things differ.
enum class Joining {
    /// Parts of one run: nothing may.
    Shards,
    /// One suite on several devices: the API and the precision are the device's own, and so is its gate.
    Devices,
    /// An earlier run as the other side of a gate: the suite is what changed.
    Gate
};

/// What differs that must not, such as "the commit (1a2b, 3c4d)". What either run does not know cannot differ.
std::vector<std::string> conflicts(const Results& a, const Results& b, Joining purpose);

} // namespace toon
