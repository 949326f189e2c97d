// A sign test as a bet (Robbins's mixture of likelihood ratios). If the median is m, a sample falls above m as often
// as a fair coin shows heads, whatever the noise. A gambler who bets on "above" then ever multiplies the stake by
// 1/alpha with a chance of at most alpha (Ville's inequality). Each m at which that has happened is ruled out.
#include "stats/sequential.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace toon {
namespace {

/// The stake is spread over these odds: the bold ones win within a dozen clean rounds, the timid ones in heavy noise.
constexpr std::array odds{0.53, 0.56, 0.6, 0.65, 0.72, 0.8, 0.88, 0.95, 0.995};

bool winsEnough(std::size_t rounds, std::size_t losses, double alpha) {
    double wealth = 0;
    for (const double p : odds)
        wealth += std::exp(double(rounds - losses) * std::log(2 * p) + double(losses) * std::log(2 - 2 * p));
    return wealth / odds.size() >= 1 / alpha;
}

} // namespace

Estimate anytimeRatio(std::span<const double> a, std::span<const double> b, double alpha) {
    std::vector<double> logs = logRatios(a, b);
    if (logs.empty())
        return exponential({0, -HUGE_VAL, HUGE_VAL});
    std::ranges::sort(logs);
    const std::size_t n = logs.size();
    // Below the k-th smallest sample the bet loses at most k - 1 times.
    std::size_t k = 0;
    for (std::size_t step = std::bit_floor(n); step > 0; step /= 2)
        k += k + step <= n / 2 && winsEnough(n, k + step - 1, alpha) ? step : 0;
    const double middle = (logs[(n - 1) / 2] + logs[n / 2]) / 2;
    return exponential(k == 0 ? Estimate{middle, -HUGE_VAL, HUGE_VAL} : Estimate{middle, logs[k - 1], logs[n - k]});
}

std::size_t fewestToBound(double alpha) {
    std::size_t rounds = 1;
    while (!winsEnough(rounds, 0, alpha))
        ++rounds;
    return rounds;
}

double roundsToResolve(std::span<const double> a, std::span<const double> b, double distance, double alpha) {
    const std::vector<double> logs = logRatios(a, b);
    // The quartiles of normal noise lie 1.35 deviations apart. With no samples to tell, 5% is a busy machine's.
    const double deviation = logs.size() < fewestSamples ? 0.05 : (quantile(logs, 0.75) - quantile(logs, 0.25)) / 1.35;
    // Each round wins about (distance / deviation)² / pi in the logarithm of the wealth.
    const double needed = std::log(odds.size() / alpha) * std::numbers::pi * std::pow(deviation / distance, 2);
    return 2 * double(fewestToBound(alpha)) + needed;
}

} // namespace toon
