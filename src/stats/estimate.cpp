// Intervals for a median come from order statistics (the sign test), which assume nothing about the shape of
// the noise. Where there are too few samples for that, Student's t takes over.
#include "stats/estimate.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>

namespace toon {
namespace {

/// The largest k for which the k-th smallest and k-th largest of n samples miss the median with chance <= alpha.
std::size_t orderRank(std::size_t n, double alpha) {
    double logTerm = -double(n) * std::numbers::ln2;
    double tail = std::exp(logTerm);
    std::size_t k = 0;
    while (2 * tail <= alpha && k < n / 2) {
        ++k;
        logTerm += std::log(double(n - k + 1) / double(k));
        tail += std::exp(logTerm);
    }
    return k;
}

/// P(|T| < sqrt(degrees) tan(angle)), by the recurrence for the integral of a power of the cosine.
double studentMass(double angle, std::size_t degrees) {
    const bool odd = degrees % 2 == 1;
    double partial = odd ? angle : std::sin(angle);
    double whole = odd ? std::numbers::pi / 2 : 1;
    for (std::size_t power = odd ? 2 : 3; power < degrees; power += 2) {
        const auto p = double(power);
        partial = (std::pow(std::cos(angle), p - 1) * std::sin(angle) + (p - 1) * partial) / p;
        whole *= (p - 1) / p;
    }
    return partial / whole;
}

double studentQuantile(std::size_t degrees, double alpha) {
    double low = 0;
    double high = std::numbers::pi / 2;
    for (int i = 0; i < 40; ++i) {
        const double angle = (low + high) / 2;
        (studentMass(angle, degrees) < 1 - alpha ? low : high) = angle;
    }
    return std::sqrt(double(degrees)) * std::tan(high);
}

double safeLog(double value) {
    return std::log(std::max(value, 1e-3));
}

} // namespace

Estimate exponential(const Estimate& logs) {
    // Keeps the bounds of a hopeless interval finite, since JSON has no infinity.
    constexpr double widest = 20;
    return {std::exp(logs.median), std::exp(std::max(logs.low, logs.median - widest)),
            std::exp(std::min(logs.high, logs.median + widest))};
}

double quantile(std::vector<double> values, double fraction) {
    assert(!values.empty());
    const double position = fraction * double(values.size() - 1);
    const auto below = values.begin() + std::ptrdiff_t(position);
    std::ranges::nth_element(values, below);
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, position - std::floor(position));
}

Estimate estimateMedian(std::vector<double> samples, double alpha) {
    assert(samples.size() >= 2);
    std::ranges::sort(samples);
    const std::size_t n = samples.size();
    const double middle = (samples[(n - 1) / 2] + samples[n / 2]) / 2;
    if (const std::size_t k = orderRank(n, alpha); k > 0)
        return {middle, samples[k - 1], samples[n - k]};

    const double mean = std::reduce(samples.begin(), samples.end()) / double(n);
    double squares = 0;
    for (const double sample : samples)
        squares += (sample - mean) * (sample - mean);
    const double reach = studentQuantile(n - 1, alpha) * std::sqrt(squares / double(n * (n - 1)));
    return {middle, std::min(mean - reach, samples.front()), std::max(mean + reach, samples.back())};
}

Estimate estimatePositive(std::span<const double> samples, double alpha) {
    std::vector<double> logs(samples.size());
    std::ranges::transform(samples, logs.begin(), safeLog);
    return exponential(estimateMedian(std::move(logs), alpha));
}

std::vector<double> logRatios(std::span<const double> a, std::span<const double> b) {
    std::vector<double> logs(std::min(a.size(), b.size()));
    for (std::size_t i = 0; i < logs.size(); ++i)
        logs[i] = safeLog(a[i]) - safeLog(b[i]);
    return logs;
}

Estimate pairedRatio(std::span<const double> a, std::span<const double> b, double alpha) {
    return exponential(estimateMedian(logRatios(a, b), alpha));
}

std::vector<double> slopesByRound(std::span<const double> steps, const std::vector<std::vector<double>>& series) {
    const double mean = std::reduce(steps.begin(), steps.end()) / double(steps.size());
    double spread = 0;
    for (const double step : steps)
        spread += (step - mean) * (step - mean);
    std::vector<double> slopes(series.front().size());
    for (std::size_t s = 0; s < steps.size(); ++s) {
        for (std::size_t round = 0; round < slopes.size(); ++round)
            slopes[round] += (steps[s] - mean) * series[s][round] / spread;
    }
    return slopes;
}

} // namespace toon
