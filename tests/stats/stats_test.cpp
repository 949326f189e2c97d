#include "stats/rounds.h"
#include "stats/sequential.h"
#include "stats/verdict.h"
#include "support/project.h"

#include <numeric>
#include <random>

namespace toon {
namespace {

TEST(Estimate, UsesTheTabulatedOrderStatisticsAndStudentQuantiles) {
    std::vector<double> hundred(100);
    std::iota(hundred.begin(), hundred.end(), 1);
    const Estimate wide = estimateMedian(hundred);
    EXPECT_EQ(std::tie(wide.low, wide.median, wide.high), std::tuple(40, 50.5, 61));
    EXPECT_NEAR(estimateMedian({-1, 0, 1}).high, 4.303 / std::sqrt(3), 1e-3);
    EXPECT_NEAR(estimateMedian({-1, -1, 1, 1}).high, 3.182 / std::sqrt(3), 1e-3);
    EXPECT_NEAR(estimateMedian({-1, -1, 0, 1, 1}).high, 2.776 / std::sqrt(5), 1e-3);
}

TEST(Estimate, IntervalsCoverTheMedian95TimesIn100) {
    std::mt19937_64 random(1);
    for (const std::size_t count : {3U, 5U, 6U, 17U, 200U}) {
        int covered = 0;
        for (int trial = 0; trial < 4000; ++trial) {
            std::vector<double> samples(count);
            std::ranges::generate(samples, [&] { return std::lognormal_distribution(7.0, 0.6)(random); });
            const Estimate estimate = estimatePositive(samples);
            covered += int(estimate.low <= std::exp(7) && std::exp(7) <= estimate.high);
        }
        // 94% is three standard errors of 4,000 trials below 95%.
        EXPECT_THAT(covered / 4000.0, testing::AllOf(testing::Ge(0.94), testing::Le(0.98))) << count;
    }
}

TEST(Estimate, TheSlopeIgnoresTheFixedCost) {
    const Estimate slope = estimateMedian(slopesByRound(std::array{2.0, 18.0}, {{106, 206, 306}, {154, 254, 354}}));
    EXPECT_DOUBLE_EQ(slope.median, 3);
    EXPECT_DOUBLE_EQ(slope.high, 3);
}

TEST(Sequential, TheIntervalHoldsTheMedianAtEveryLookWhereAFixedOneDoesNot) {
    std::mt19937_64 random(1);
    const std::vector<double> ones(200, 1);
    std::array<int, 2> everWrong{};
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<double> samples;
        std::array<bool, 2> wasWrong{};
        while (samples.size() < ones.size()) {
            samples.push_back(std::lognormal_distribution(0.0, 0.3)(random));
            wasWrong[0] = wasWrong[0] || anytimeRatio(samples, ones, 0.05).low > 1;
            wasWrong[1] = wasWrong[1] || (samples.size() > 5 && pairedRatio(samples, ones, 0.1).low > 1);
        }
        everWrong = {everWrong[0] + int(wasWrong[0]), everWrong[1] + int(wasWrong[1])};
    }
    EXPECT_LE(everWrong[0], 20);
    EXPECT_GT(everWrong[1], 60);
}

TEST(Verdict, FollowsThePromise) {
    EXPECT_EQ(judge({1.04, 1.021, 1.1}, {}, false), Speed::Slower);
    EXPECT_EQ(judge({0.95, 0.93, 0.97}, {}, false), Speed::Faster);
    EXPECT_EQ(judge({1.01, 0.96, 1.049}, {}, false), Speed::Same);
    EXPECT_EQ(judge({1.03, 1.01, 1.051}, {}, true), Speed::Inconclusive);
    EXPECT_EQ(judge({0.97, 0.9, 1.04}, {}, false), Speed::Inconclusive);
    EXPECT_EQ(judge({0.97, 0.9, 1.04}, {}, true), Speed::Same);
    EXPECT_EQ(judge({1.01, 1.005, 1.015}, {0}, false), Speed::Slower);
}

TEST(Verdict, AllowsForTheNumberOfCasesAndForUnpairedRuns) {
    std::vector<double> slower(20, 110);
    std::fill_n(slower.begin(), 2, 100);
    const std::vector<double> base(20, 100);
    EXPECT_EQ(comparePaired(slower, base, {0.02, 1}, true).verdict, Speed::Slower);
    EXPECT_EQ(comparePaired(slower, base, {0.02, 1000}, true).verdict, Speed::Inconclusive);
    EXPECT_EQ(compareUnpaired(std::vector(20, 110.0), base, {}, 0.1).verdict, Speed::Inconclusive);
    EXPECT_EQ(compareUnpaired(std::vector(20, 120.0), base, {}, 0.1).verdict, Speed::Slower);
}

TEST(Rounds, DropDriftAndVoidBatchesAndFollowTheSeed) {
    const auto run = [](std::uint64_t seed, std::vector<std::size_t>& seen) {
        int batch = 0;
        const auto sample = [&](const std::vector<std::size_t>& order) -> std::optional<std::vector<PassTimes>> {
            seen.insert(seen.end(), order.begin(), order.end());
            ++batch;
            return batch == 2 ? std::nullopt
                              : std::optional(std::vector(order.size(), PassTimes{batch == 5 ? 9e6 : 1e6}));
        };
        Rounds rounds;
        sampleRounds({.blocks = {{0, 1}}, .seconds = 0.1, .seed = seed}, {sample, [&] { return batch * 1e-3; }},
                     rounds);
        dropDrift(rounds);
        return rounds;
    };
    std::array<std::vector<std::size_t>, 3> orders;
    const Rounds rounds = run(1, orders[0]);
    run(1, orders[1]);
    run(2, orders[2]);
    EXPECT_EQ(rounds.droppedForDrift, 8U);
    EXPECT_EQ(rounds.droppedForTimer, 1U);
    EXPECT_THAT(rounds.frameTimes(0), testing::Each(1e6));
    EXPECT_EQ(orders[0], orders[1]);
    EXPECT_NE(orders[0], orders[2]);
    Rounds none;
    const Sampler disturbed{[](auto&) { return std::nullopt; }, [] { return 9.0; }};
    EXPECT_THROW(sampleRounds({.blocks = {{0, 1}}}, disturbed, none), Fatal);
}

} // namespace
} // namespace toon
