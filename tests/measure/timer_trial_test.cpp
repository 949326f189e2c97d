#include "base/text.h"
#include "measure/ranking.h"
#include "report/narration.h"
#include "support/fake_device.h"
#include "support/project.h"

namespace toon {
namespace {

using enum TimerMethod;
using Fault = FakeDevice::Fault;

ChosenTimer choiceAmong(const std::map<TimerMethod, Fault>& timers, double noise = 0) {
    FakeDevice device({.timers = timers, .noise = noise, .hasBursts = noise > 0});
    return chooseTimer(device);
}

TEST(TimerTrial, TakesTheLeastIntrusiveMethodThatReadsTrue) {
    EXPECT_EQ(choiceAmong({{Elapsed, Fault::None}, {WallClock, Fault::None}}, 0.1).method, Elapsed);
    const ChosenTimer chosen = choiceAmong({{Timestamps, Fault::None}, {WallClock, Fault::None}});
    EXPECT_EQ(chosen.method, Timestamps);
    EXPECT_EQ(chosen.info.trials.at(0).detail, "the device has no such counter");
}

TEST(TimerTrial, RejectsQueriesThatReadLowOrLoseShortSpansOrBookWorkToTheWrongPass) {
    for (const Fault fault : {Fault::Low, Fault::LosesShortSpans, Fault::Tiled}) {
        const ChosenTimer chosen = choiceAmong(
            {{Elapsed, fault}, {Timestamps, fault}, {FencedTimestamps, Fault::None}, {WallClock, Fault::None}});
        EXPECT_EQ(chosen.method, FencedTimestamps) << int(fault);
        EXPECT_TRUE(chosen.info.isProven());
    }
}

TEST(TimerTrial, FallsBackToWholeFramesAndCatchesAGpuThatSkipsRepeatedOnes) {
    const ChosenTimer chosen = choiceAmong({{Elapsed, Fault::Low}, {WholeFrames, Fault::None}}, 0.05);
    EXPECT_TRUE(chosen.info.timesWholeFrames && chosen.info.isProven());
    EXPECT_FALSE(choiceAmong({{WholeFrames, Fault::SkipsRepeats}}).info.isProven());
}

TEST_F(Project, ADeviceThatSlowsAsItWarmsIsNamed) {
    const Suite suite = costedSuite({{"a", "200000"}, {"b", "200000"}});
    for (const double warming : {0.0, 0.05}) {
        const auto device = std::make_shared<FakeDevice>(
            FakeDevice::Script{.timers = {{WholeFrames, Fault::None}}, .noise = 0.3, .warming = warming});
        Results results{.cases = {resultFor(suite.cases[0]), resultFor(suite.cases[1])}};
        rankCases(suite.cases, nullptr, timingOn(device, 60), results);
        narrate(results);
        EXPECT_EQ(contains(join(results.notes, "\n"), "The device slowed by"), warming > 0) << results.timer.slowdown;
    }
}

TEST(TimerTrial, SaysSoWhenEvenTheLastResortFails) {
    Results results{.timer = choiceAmong({{Elapsed, Fault::Low}, {WallClock, Fault::Tiled}}).info, .cases = {{}}};
    narrate(results);
    EXPECT_THAT(results.notes, testing::ElementsAre(testing::StartsWith("No timer passed its trial on this device")));
}

} // namespace
} // namespace toon
