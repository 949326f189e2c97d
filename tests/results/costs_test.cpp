#include "report/costs.h"

#include <gtest/gtest.h>

namespace toon {
namespace {

PassCost passOf(const StageCost& fragment, const std::string& name = "shade", int repeats = 1) {
    return {name, repeats, false, false, {{"mali-g52", {{.instructions = 50}, fragment}}}};
}

Speed verdictOn(const StageCost& before, const StageCost& after) {
    return worstOf(compareCosts("a/b", {passOf(before)}, {passOf(after)}, 0.02));
}

TEST(CostGate, GoesByCyclesAndElseByInstructions) {
    EXPECT_EQ(verdictOn({100}, {102}), Speed::Same);
    EXPECT_EQ(verdictOn({100}, {103}), Speed::Slower);
    EXPECT_EQ(verdictOn({100}, {90}), Speed::Faster);
    EXPECT_EQ(verdictOn({100, 2}, {150, 2}), Speed::Same);
    EXPECT_EQ(verdictOn({100, 2}, {90, 2.1}), Speed::Slower);
    EXPECT_EQ(describe(compareCosts("a/b", {passOf({18, 0.75})}, {passOf({22, 0.916667})}, 0.02).at(0)),
              "+4 instructions, +0.17 cycles on mali-g52");
}

TEST(CostGate, FailsANewSpillOrLostOccupancyAndCannotJudgeANewLoop) {
    EXPECT_EQ(verdictOn({.instructions = 100, .spills = 0}, {.instructions = 90, .spills = 1}), Speed::Slower);
    EXPECT_EQ(verdictOn({.instructions = 100, .occupancy = 2}, {.instructions = 90, .occupancy = 1}), Speed::Slower);
    EXPECT_EQ(verdictOn({.instructions = 100, .loops = 0}, {.instructions = 30, .loops = 1}), Speed::Inconclusive);
}

TEST(CostGate, PairsRenamedPassesAndFailsAddedWork) {
    const std::vector before{passOf({10}), passOf({40}, "ink")};
    const auto verdict = [&](const std::vector<PassCost>& after) {
        return worstOf(compareCosts("a/b", before, after, 0.02));
    };
    EXPECT_EQ(verdict({passOf({40}, "ink"), passOf({10}, "body")}), Speed::Same);
    EXPECT_EQ(verdict({passOf({10})}), Speed::Same);
    EXPECT_EQ(verdict({passOf({10}), passOf({40}, "ink", 2)}), Speed::Slower);
    EXPECT_EQ(verdict({passOf({1}, "first"), passOf({10}), passOf({40}, "ink")}), Speed::Slower);
    EXPECT_EQ(verdict({passOf({10}), {"ink"}}), Speed::Inconclusive);
}

TEST(CostGate, CannotJudgeWithoutTheOtherSidesFigureOrAcrossApis) {
    EXPECT_EQ(worstOf(compareCosts("a/b", {{"shade"}}, {passOf({10})}, 0.02)), Speed::Inconclusive);
    PassCost desktop = passOf({10});
    desktop.byGpu.begin()->second.api = "gl";
    EXPECT_EQ(worstOf(compareCosts("a/b", {desktop}, {passOf({10})}, 0.02)), Speed::Inconclusive);
    EXPECT_EQ(verdictOn({100}, {.instructions = 30, .mayLoop = true}), Speed::Inconclusive);
}

TEST(CostStudy, SaysWhereTheChoiceIsFreeAndRanksNoLoop) {
    Results results{.compilers = {{"mali-g52"}}, .study = StudyInfo{"Bands", "none"}};
    for (const auto& [name, cycles, loops] :
         {std::tuple("none", 0.5, 0), {"floor", 0.5, 0}, {"chain", 0.75, 0}, {"walk", 0.25, 1}})
        results.cases.push_back(
            {.variant = name,
             .costs = {passOf({.instructions = 9, .cycles = cycles, .loops = loops, .limitingUnit = "varying"})}});
    EXPECT_EQ(concludeCosts(results).at(0), "mali-g52. Cheapest a pixel: floor (0.5 cycles). These are free, as the "
                                            "varying unit limits. Not ranked, as they loop: walk.");
}

} // namespace
} // namespace toon
