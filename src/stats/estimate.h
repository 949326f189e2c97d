#pragma once

#include <span>
#include <vector>

namespace toon {

/// A median, and an interval that holds the true median with the confidence that was asked for.
struct Estimate {
    double median = 0;
    double low = 0;
    double high = 0;
};

/// The chance that a 95% interval misses.
constexpr double usualAlpha = 0.05;

/// The fewest samples from which an interval can be had.
constexpr std::size_t fewestSamples = 3;

/// Interpolates between neighbours. `values` is not empty.
double quantile(std::vector<double> values, double fraction);

inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

/// The interval misses with a chance of at most `alpha`. It needs two samples or more.
Estimate estimateMedian(std::vector<double> samples, double alpha = usualAlpha);

/// The same for positive samples, such as times; the interval stays positive.
Estimate estimatePositive(std::span<const double> samples, double alpha = usualAlpha);

/// The logarithms of a[i] / b[i], as far as both go. Whatever slowed both samples of a pair cancels.
std::vector<double> logRatios(std::span<const double> a, std::span<const double> b);

/// From logarithms back to ratios or times. An interval that is open stays finite, and is then no longer `isBounded`.
Estimate exponential(const Estimate& logs);
inline bool isBounded(const Estimate& ratio) {
    return ratio.high < 1e6 * ratio.low;
}

/// The median of a[i] / b[i].
Estimate pairedRatio(std::span<const double> a, std::span<const double> b, double alpha = usualAlpha);

/// The least-squares slope over `steps` in each round. series[s][round] belongs to steps[s].
std::vector<double> slopesByRound(std::span<const double> steps, const std::vector<std::vector<double>>& series);

} // namespace toon
