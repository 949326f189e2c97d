#include "measure/ranking.h"
#include "report/narration.h"
#include "support/fake_device.h"
#include "support/project.h"

namespace toon {
namespace {

const std::string study = "study.slope = { uniform = 'repeats', values = [2, 18] }";

class FakeRanking : public Project {
protected:
    Results rank(const Suite& suite, const FakeDevice::Script& script, std::optional<double> budget) {
        Results results;
        std::ranges::transform(suite.cases, std::back_inserter(results.cases), resultFor);
        device = std::make_shared<FakeDevice>(script);
        rankCases(suite.cases, suite.study ? &*suite.study : nullptr, timingOn(device, budget), results);
        settle(results);
        narrate(results);
        return results;
    }

    static std::vector<int> placesOf(const Results& results) {
        std::vector<int> places;
        std::ranges::transform(results.cases, std::back_inserter(places),
                               [](const CaseResult& each) { return each.rank.value().place; });
        return places;
    }

    std::shared_ptr<FakeDevice> device;
};

TEST_F(FakeRanking, RanksEqualsAsATieAndStopsSamplingWhatIsPlaced) {
    const Suite suite = costedSuite({{"a", "3900"}, {"b", "3000"}, {"c", "3450"}, {"d", "3000.1"}, {"e", "3900.1"}});
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Results results = rank(suite, {.noise = 0.03, .hasBursts = true, .seed = seed}, 30);
        EXPECT_THAT(placesOf(results), testing::ElementsAre(4, 1, 3, 1, 4));
        EXPECT_FALSE(results.cases[1].rank->isUnsettled);
        EXPECT_LE(results.cases[2].timing->samples.size(), 37U);
        EXPECT_LT(device->seconds(), 10);
    }
}

TEST_F(FakeRanking, KeepsItsBudgetOrRefusesItAtOnceAndNamesOneThatDoes) {
    std::vector<std::pair<std::string, std::string>> variants;
    variants.reserve(60);
    for (int i = 0; i < 60; ++i)
        variants.emplace_back(fmt::format("v{}", i), std::to_string(50'000 + i));
    const Suite suite = costedSuite(variants);
    const std::string refusal = errorOf([&] { rank(suite, {.noise = 0.1}, 5); });
    EXPECT_THAT(refusal, testing::StartsWith("--budget 5 is too small"));
    EXPECT_LT(device->seconds(), 1);
    const double named = std::stod(refusal.substr(refusal.find("Use --budget ") + 13));
    EXPECT_EQ(rank(suite, {.noise = 0.1}, named).count(Status::Pass), 60U);
    EXPECT_NEAR(device->seconds(), named, 0.2 * named);
}

TEST_F(FakeRanking, OneVerySlowCaseDoesNotStarveItsGroup) {
    const Results results = rank(costedSuite({{"a", "2000"}, {"b", "2100"}, {"slow", "8e5"}}), {.noise = 0.02}, 6);
    EXPECT_THAT(placesOf(results), testing::ElementsAre(1, 2, 3));
    EXPECT_EQ(results.cases[2].timing->samples.size(), 3U);
    EXPECT_GE(results.cases[0].timing->samples.size(), 25U);
}

TEST_F(FakeRanking, TheCheapestFollowsTheCostAloneAndNotTheFrame) {
    const Suite suite =
        costedSuite({{"lean", "9000, each = 100"}, {"twin", "2500, each = 104"}, {"dear", "2000, each = 150"}}, study);
    const Results results = rank(suite, {.noise = 0.01}, 30);
    EXPECT_THAT(results.study.value().conclusions,
                testing::ElementsAre("cube at 8x8. Cheapest: lean, twin (equal, to within 15%)."));
    EXPECT_NEAR(results.cases[2].slopes.at(0).cost.median, 150, 5);
    EXPECT_LT(device->seconds(), 5);
}

TEST_F(FakeRanking, TooNoisyToTellIsNotATieAndNamesABudget) {
    const Suite suite =
        costedSuite({{"a", "2000, each = 100"}, {"b", "2000, each = 102"}, {"c", "2000, each = 480"}}, study);
    const Results hasty = rank(suite, {.noise = 0.3}, 1.2);
    EXPECT_THAT(hasty.study.value().conclusions,
                testing::ElementsAre("cube at 8x8. Too noisy to tell which is cheapest: a, b."));
    EXPECT_THAT(hasty.notes, testing::Contains(HasSubstr("would settle them")));
    EXPECT_THAT(rank(suite, {.noise = 0.3}, hasty.budget->toSettle).study->conclusions,
                testing::ElementsAre("cube at 8x8. Cheapest: a, b (equal, to within 15%)."));
}

} // namespace
} // namespace toon
