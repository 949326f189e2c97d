#include "measure/chains.h"
#include "measure/gate.h"
#include "support/fake_device.h"
#include "support/project.h"

namespace toon {
namespace {

using Costs = std::vector<std::pair<std::string, std::string>>;

class FakeGate : public Project {
protected:
    Results gate(const Costs& before, const Costs& after, FakeDevice::Script script = {},
                 std::optional<double> budget = {}, const GateOptions& options = {}) {
        const std::array suites{costedSuite(after), costedSuite(before)};
        std::array<Survey, 2> surveys;
        std::array<std::vector<std::string>, 2> ids;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Case& each : suites[side].cases)
                surveys[side][ids[side].emplace_back(each.id)] = planner.survey(each);
        }
        Results results;
        std::ranges::transform(suites[0].cases, std::back_inserter(results.cases), resultFor);
        listChangedCases(results.against.emplace(), ids[0], ids[1]);
        device = std::make_shared<FakeDevice>(std::move(script));
        gateCases({suites[0].cases, surveys[0]}, {suites[1].cases, surveys[1]}, options, timingOn(device, budget),
                  results);
        settle(results);
        return results;
    }

    static FakeDevice::Script busy(std::uint64_t seed) { return {.noise = 0.05, .hasBursts = true, .seed = seed}; }

    plan::Planner planner;
    std::shared_ptr<FakeDevice> device;
};

TEST_F(FakeGate, DrawsNoCaseWhoseFingerprintIsTheSame) {
    EXPECT_TRUE(gate({{"a", "2000"}}, {{"a", "2000"}}).cases[0].against.value().isIdentical);
    EXPECT_EQ(device->seconds(), 0);
    const Results results = gate({{"a", "2000"}, {"b", "3000"}}, {{"a", "2000"}, {"b", "2400"}});
    EXPECT_FALSE(device->runsByCost.contains(2000));
    EXPECT_EQ(results.cases[1].against.value().verdict, Speed::Faster);
    EXPECT_EQ(verdictOf(results), Verdict::Passed);
}

TEST_F(FakeGate, KeepsItsPromiseAtBothEdgesThoughItLooksEarly) {
    int alarms = 0;
    int misses = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const Results results = gate({{"a", "2000"}, {"b", "2000"}}, {{"a", "2040"}, {"b", "2100"}}, busy(seed));
        alarms += int(results.cases[0].status != Status::Pass);
        misses += int(results.cases[1].status != Status::Fail);
        for (const CaseResult& result : results.cases) {
            const Against& against = result.against.value();
            ASSERT_EQ(judge(against.ratio.value(), {0.02}, false), against.verdict);
        }
    }
    // Each end of an interval is allowed 0.5% here.
    EXPECT_LE(alarms, 2);
    EXPECT_LE(misses, 2);
}

TEST_F(FakeGate, StopsAClearCaseAtOnceAndCorrectsForTheChangedCasesOnly) {
    Costs before{{"a", "2000"}};
    for (int i = 0; i < 200; ++i)
        before.emplace_back(fmt::format("v{}", i), "1000");
    Costs after = before;
    after[0].second = "4000";
    EXPECT_EQ(gate(before, after, busy(1)).cases[0].against.value().samples.size(), 10U);
}

TEST_F(FakeGate, IsUndecidedOnlyWhenTheBudgetEndsAndNamesOneThatSettlesIt) {
    const FakeDevice::Script noisy{.noise = 0.3};
    const Results cut = gate({{"a", "2000"}}, {{"a", "2001"}}, noisy, 1);
    EXPECT_EQ(verdictOf(cut), Verdict::Undecided);
    EXPECT_THAT(device->seconds(), testing::AllOf(testing::Gt(0.95), testing::Lt(1.05)));
    EXPECT_EQ(verdictOf(gate({{"a", "2000"}}, {{"a", "2001"}}, noisy, cut.budget.value().toSettle)), Verdict::Passed);
}

TEST_F(FakeGate, AVerySlowCaseGetsOnlyWhatTheOthersLeave) {
    const Results results =
        gate({{"a", "4e5"}, {"b", "2000"}, {"c", "2000"}}, {{"a", "4.1e5"}, {"b", "2200"}, {"c", "2001"}}, busy(1), 5);
    EXPECT_EQ(results.cases[0].status, Status::Undecided);
    EXPECT_EQ(results.cases[1].status, Status::Fail);
    EXPECT_EQ(results.cases[2].status, Status::Pass);
    EXPECT_LT(device->seconds(), 6);
}

TEST_F(FakeGate, BatchesShortFramesEquallyOnBothSides) {
    const Results results = gate({{"a", "10"}}, {{"a", "45"}});
    EXPECT_EQ(results.cases[0].timing.value().framesPerSample, 256);
    EXPECT_EQ(device->runsByCost[10].back(), 256);
    EXPECT_EQ(device->runsByCost[45].back(), 256);
    EXPECT_NEAR(results.cases[0].against->ratio->median, 4.5, 1e-9);
}

TEST_F(FakeGate, AFrameThatWaitsForItsCallsIsNeverCalledTheSame) {
    const Results results = gate({{"light", "30"}, {"heavy", "3000"}}, {{"light", "60"}, {"heavy", "3001"}},
                                 {.timers = {{TimerMethod::WholeFrames, FakeDevice::Fault::None}}});
    EXPECT_EQ(results.cases[0].status, Status::Undecided);
    EXPECT_EQ(results.cases[1].status, Status::Pass);
}

TEST_F(FakeGate, ACaseWhoseOldVersionCannotBeDrawnIsNewAndAGateOfOnlySuchIsUndecided) {
    const Results results = gate({{"a", "-1"}, {"b", "2000"}}, {{"a", "2000"}, {"b", "2000"}});
    EXPECT_FALSE(results.cases[0].against);
    EXPECT_EQ(results.cases[0].otherErrors.at(0).text, "this cannot be drawn");
    EXPECT_TRUE(results.cases[0].timing);
    EXPECT_EQ(verdictOf(results), Verdict::Passed);
    EXPECT_EQ(verdictOf(gate({{"a", "-1"}}, {{"a", "2000"}})), Verdict::Undecided);
    EXPECT_EQ(verdictOf(gate({{"a", "2000"}}, {{"renamed", "2000"}})), Verdict::Undecided);
    EXPECT_EQ(gate({{"a", "2000"}}, {{"a", "-1"}}).cases[0].status, Status::Error);
}

TEST_F(FakeGate, AnAllowedSlowdownPassesAndStaysOnRecord) {
    const Results results =
        gate({{"a", "2000"}, {"b", "2000"}}, {{"a", "3000"}, {"b", "3000"}}, {}, {}, {0.02, {"a/*"}});
    EXPECT_EQ(results.cases[0].status, Status::Pass);
    EXPECT_EQ(results.cases[0].against->verdict, Speed::Slower);
    EXPECT_EQ(results.cases[1].status, Status::Fail);
}

TEST_F(FakeGate, AChainNamesItsStepsAndItsDriftAndStepsOverWhatCannotBeDrawn) {
    Costs versions;
    double cost = 2000;
    for (int i = 0; i <= 30; ++i)
        versions.emplace_back(fmt::format("v{}", i),
                              i == 20 ? "-1" : std::to_string(cost *= i == 9 || i == 21 ? 1.1 : 1.003));
    const Suite suite = costedSuite(versions);
    std::vector<Chain> chains(1);
    for (const Case& each : suite.cases)
        chains[0].nodes.push_back({&each});
    EXPECT_EQ(timeChains(*localRig(std::make_shared<FakeDevice>(busy(1)), {}), chains, {}), 0);
    for (std::size_t i = 1; i <= 30; ++i) {
        const auto& step = chains[0].nodes[i].step;
        ASSERT_EQ(step.has_value(), i != 20);
        EXPECT_EQ(step ? step->verdict : Speed::Same, i == 9 || i == 21 ? Speed::Slower : Speed::Same) << i;
    }
    EXPECT_NEAR(chains[0].drift.value().ratio.median, cost / 2006, 0.03);
}

} // namespace
} // namespace toon
