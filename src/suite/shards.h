#pragma once

#include "suite/suite.h"

namespace toon {

/// Part `index` of `count`, from 1.
struct Shard {
    int index = 1;
    int count = 1;
};

/// Roughly what a frame of the case costs, in pixels shaded. It needs no device, and is the same on every machine.
double weightOf(const Case& source);

struct Split {
    /// Those of the wanted shard. A group that had to be cut has the shard's number in its name.
    std::vector<Case> cases;
    /// Of which case went to which shard.
    Digest digest;
};

/// Shares the cases out by weight. A group is cut only where the shards would be uneven without, since its cases are
/// ranked among each other; and a ranking of a study never is.
Split shardCases(const std::vector<Case>& cases, Shard shard, bool isStudy);

} // namespace toon
