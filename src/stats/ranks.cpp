#include "stats/ranks.h"

#include "stats/sequential.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toon {
namespace {

/// For each end of the interval of one pair. Few pairs of a ranking lie near enough to a limit to err.
constexpr double pairAlpha = 0.005;

} // namespace

std::vector<std::size_t> pairedOrder(const Series& series) {
    const auto lengthOf = [](const std::vector<double>& times) { return times.size(); };
    std::vector<double> level(std::ranges::max(series, {}, lengthOf).size());
    const auto longest = double(std::ranges::count(series, level.size(), lengthOf));
    for (const std::vector<double>& times : series) {
        for (std::size_t round = 0; round < level.size() && times.size() == level.size(); ++round)
            level[round] += std::log(std::max(times[round], 1.0)) / longest;
    }
    std::ranges::transform(level, level.begin(), [](double logarithm) { return std::exp(logarithm); });
    std::vector<double> costs(series.size());
    std::ranges::transform(series, costs.begin(), [&](const auto& times) { return pairedRatio(times, level).median; });
    std::vector<std::size_t> order(series.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return costs[i]; });
    return order;
}

std::vector<int> rankWithTies(const Series& series, double noiseFloor) {
    const std::size_t count = series.size();
    const std::vector<std::size_t> order = pairedOrder(series);

    // A step needs all of its tests to pass, so only the steps share the error, not the pairs.
    const double alpha = usualAlpha / double(std::max<std::size_t>(count, 2) - 1);
    std::vector<int> ranks(count);
    int rank = 1;
    std::size_t tiedUpTo = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (i > tiedUpTo)
            rank = int(i) + 1;
        ranks[order[i]] = rank;
        tiedUpTo = std::max(tiedUpTo, i);
        for (std::size_t j = count - 1; j > tiedUpTo; --j) {
            if (pairedRatio(series[order[j]], series[order[i]], alpha).low <= 1 + noiseFloor)
                tiedUpTo = j;
        }
    }
    return ranks;
}

bool isPlacedAgainst(std::span<const double> a, std::span<const double> b) {
    constexpr double equalWithin = 1.02;
    const Estimate ratio = anytimeRatio(a, b, pairAlpha);
    return ratio.low > 1.005 || ratio.high < 1 / 1.005 || (ratio.high < equalWithin && ratio.low > 1 / equalWithin);
}

bool areEqual(std::span<const double> a, std::span<const double> b, double margin) {
    const Estimate ratio = pairedRatio(a, b);
    return ratio.high <= 1 + margin && ratio.low >= 1 / (1 + margin);
}

std::vector<Contender> findCheapest(const Series& series, double margin, bool isFinal) {
    const std::size_t count = series.size();
    std::vector<Estimate> ratios(count * count);
    std::vector<Contender> contenders(count);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < count; ++j) {
            Estimate& ratio = ratios[i * count + j] =
                i == j ? Estimate{1, 1, 1} : anytimeRatio(series[i], series[j], pairAlpha);
            // The last look is only one, and needs no allowance for looking early.
            if (isFinal && ratio.low <= 1 + margin && ratio.high > 1 + margin)
                ratio = pairedRatio(series[i], series[j]);
            if (ratio.low > 1 + margin)
                contenders[i].standing = Standing::Dearer;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < count; ++j) {
            const Estimate& ratio = ratios[i * count + j];
            if (contenders[i].standing == Standing::Dearer || contenders[j].standing == Standing::Dearer ||
                ratio.high <= 1 + margin)
                continue;
            contenders[i].standing = Standing::Unsettled;
            // A cost that lies on the margin itself would take for ever.
            const double distance = std::max(std::abs(std::log(ratio.median / (1 + margin))), margin / 10);
            const double rounds = roundsToResolve(series[i], series[j], distance, pairAlpha);
            for (const std::size_t needed : {i, j})
                contenders[needed].roundsWanted = std::max(contenders[needed].roundsWanted, rounds);
        }
    }
    return contenders;
}

} // namespace toon
