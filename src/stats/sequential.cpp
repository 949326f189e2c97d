// A test as a bet (Robbins's mixture). The order within a pair is random, so its ratio falls as far above the true
// ratio m as below it, whatever the noise. A gambler who bets on "above" then ever multiplies the stake by 1/alpha
// with a chance of at most alpha (Ville's inequality). Each m at which that has happened is ruled out.
#include "stats/sequential.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace toon {
namespace {

/// The stake is spread over bets. Each risks a share of its wealth on every round, and wins or loses all of that
/// where the round lies `reach` or more from m. Bold ones win within a dozen clean rounds, and timid ones in heavy
/// noise. A bet on the sign alone suits bursts; one with a reach needs a third fewer rounds where noise is even.
struct Bet {
    double share;
    double reach = 1e-9;
};
constexpr std::array<Bet, 15> bets{{{0.06},
                                    {0.12},
                                    {0.22},
                                    {0.38},
                                    {0.6},
                                    {0.8},
                                    {0.99},
                                    {0.12, 0.05},
                                    {0.3, 0.05},
                                    {0.6, 0.05},
                                    {0.99, 0.05},
                                    {0.12, 0.15},
                                    {0.3, 0.15},
                                    {0.55, 0.15},
                                    {0.9, 0.15}}};

bool rulesOut(std::span<const double> logs, double m, double alpha) {
    double wealth = 0;
    for (const auto& [share, reach] : bets) {
        double logarithm = 0;
        // A product of this many factors stays within a double's range.
        constexpr std::size_t block = 128;
        for (std::size_t first = 0; first < logs.size(); first += block) {
            double product = 1;
            for (const double each : logs.subspan(first, std::min(block, logs.size() - first)))
                product *= 1 + share * std::clamp((each - m) / reach, -1.0, 1.0);
            logarithm += std::log(product);
        }
        wealth += std::exp(logarithm);
    }
    return wealth / bets.size() >= 1 / alpha;
}

/// The largest m that is ruled out from below. The wealth falls as m rises.
double lowerEnd(std::span<const double> logs, double alpha) {
    auto [low, high] = std::ranges::minmax(logs);
    low -= bets.back().reach;
    if (!rulesOut(logs, low, alpha))
        return -HUGE_VAL;
    while (high - low > 1e-5) {
        const double middle = (low + high) / 2;
        (rulesOut(logs, middle, alpha) ? low : high) = middle;
    }
    return low;
}

} // namespace

Estimate anytimeRatio(std::span<const double> a, std::span<const double> b, double alpha) {
    std::vector<double> logs = logRatios(a, b);
    if (logs.empty())
        return exponential({0, -HUGE_VAL, HUGE_VAL});
    const double middle = median(logs);
    const double low = lowerEnd(logs, alpha);
    std::ranges::transform(logs, logs.begin(), std::negate());
    const double high = -lowerEnd(logs, alpha);
    // Lopsided noise can put the bets' centre beside the median. The interval then widens to hold both.
    return exponential({middle, std::min(low, middle), std::max(high, middle)});
}

std::size_t fewestToBound(double alpha) {
    std::vector<double> wins{1};
    while (!rulesOut(wins, 0, alpha))
        wins.push_back(1);
    return wins.size();
}

double roundsToResolve(std::span<const double> a, std::span<const double> b, double distance, double alpha) {
    const std::vector<double> logs = logRatios(a, b);
    // The quartiles of normal noise lie 1.35 deviations apart. With no samples to tell, 5% is a busy machine's.
    const double deviation = logs.size() < fewestSamples ? 0.05 : (quantile(logs, 0.75) - quantile(logs, 0.25)) / 1.35;
    // Each round wins about (distance / deviation)² / pi in the logarithm of the wealth.
    const double needed = std::log(bets.size() / alpha) * std::numbers::pi * std::pow(deviation / distance, 2);
    return 2 * double(fewestToBound(alpha)) + needed;
}

} // namespace toon
