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

TEST(TimerTrial, SaysSoWhenEvenTheLastResortFails) {
    Results results{.timer = choiceAmong({{Elapsed, Fault::Low}, {WallClock, Fault::Tiled}}).info, .cases = {{}}};
    narrate(results);
    EXPECT_THAT(results.notes, testing::ElementsAre(testing::StartsWith("No timer passed its trial on this device")));
}

} // namespace
} // namespace toon
