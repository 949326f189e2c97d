#pragma once

#include "stats/estimate.h"

namespace toon {

/// Samples by round, for several subjects. One that left the rounds early has the first ones only.
using Series = std::vector<std::vector<double>>;

/// The indices of paired series, the cheapest first. Each sample counts relative to its own round, so a burst
/// that covers half of the rounds cannot swap two medians.
std::vector<std::size_t> pairedOrder(const Series& series);

/// Ranks paired series from 1, cheapest first. Two series get different ranks only if every series on the cheap
/// side of the step is cheaper than every one on the other side, by more than `noiseFloor`.
std::vector<int> rankWithTies(const Series& series, double noiseFloor);

/// More rounds would not change their order: one is cheaper, or they are within 2%. It may be asked after every round.
bool isPlacedAgainst(std::span<const double> a, std::span<const double> b);

/// They are known to be within this fraction of each other, which is more than not being known to differ.
bool areEqual(std::span<const double> a, std::span<const double> b, double margin);

enum class Standing { Cheapest, Dearer, Unsettled };

struct Contender {
    Standing standing = Standing::Cheapest;
    /// About how many rounds in all it takes to settle its own standing or another's. 0 if it needs no more.
    double roundsWanted = 0;
};

/// Cheapest: no other is cheaper by more than `margin`. Dearer: one is. It may be asked after every round.
std::vector<Contender> findCheapest(const Series& series, double margin, bool isFinal);

} // namespace toon
