#pragma once

#include "compare/change.h"
#include "compare/pair.h"

namespace toon {

/// A change that is spread too thin to form a failing cluster.
struct Spread {
    /// Above 1 fails.
    double score = 0;
    std::vector<Point> failing;
    NamedChange cause;
};

/// Judges the changed pixels that no cluster has claimed, tile by tile: stray pixels that no edge explains, thin lines
/// of another colour, and edges that all became harder or all softer.
std::array<Spread, 3> findSpread(const ImagePair& pair, const std::vector<Point>& points, bool judgesSoftness);

} // namespace toon
