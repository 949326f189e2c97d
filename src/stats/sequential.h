#pragma once

#include "stats/estimate.h"

namespace toon {

/// The median of a[i] / b[i], with an interval that may be looked at after every round: the chance that one of its
/// ends is ever wrong is at most `alpha`. With too few rounds it is not bounded.
Estimate anytimeRatio(std::span<const double> a, std::span<const double> b, double alpha);

/// The rounds that it takes to bound that interval at all.
std::size_t fewestToBound(double alpha);

/// About how many rounds, with the noise of these, it takes to put the median on one side of a ratio that is
/// `distance` away from it, as a logarithm.
double roundsToResolve(std::span<const double> a, std::span<const double> b, double distance, double alpha);

} // namespace toon
