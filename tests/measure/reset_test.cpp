#include "measure/check.h"
#include "support/fake_device.h"
#include "support/project.h"

namespace toon {
namespace {

class Resets : public Project {
protected:
    /// The first `count` renders end in a reset. A file carries the count from one worker to the next.
    static Results checkWith(std::size_t count, bool isGuilty) {
        write("resets", std::string(count, 'x'));
        const auto onRender = [=] {
            if (const std::string left = read("resets"); !left.empty()) {
                write("resets", left.substr(1));
                throw DeviceLost(isGuilty);
            }
        };
        const Suite suite = costedSuite({{"a", "1"}, {"b", "1"}});
        Survey survey;
        return checkCases(
            suite, suite.cases,
            {{},
             [&](const DeviceUse&) { return std::make_unique<FakeDevice>(FakeDevice::Script{.onRender = onRender}); }},
            {.folder = "out"}, survey);
    }
};

TEST_F(Resets, ThatSomethingElseCausedFailNoCase) {
    EXPECT_THAT(checkWith(2, false).cases, testing::Each(testing::Field(&CaseResult::outcome, Status::Missing)));
}

TEST_F(Resets, ThatACaseCausedOrThatNeverEndFailThatCaseAlone) {
    for (const Results& results : {checkWith(1, true), checkWith(4, false)}) {
        EXPECT_EQ(results.cases[0].errors.at(0).text, "the GPU was reset and the context was lost");
        EXPECT_EQ(results.cases[1].outcome, Status::Missing);
    }
}

TEST_F(Resets, APictureThatTwoFreshDrawsDisagreeOnCannotBeAccepted) {
    const Suite suite = costedSuite({{"a", "1"}});
    for (const bool isStable : {true, false}) {
        const auto open = [&](const DeviceUse&) {
            return std::make_unique<FakeDevice>(
                FakeDevice::Script{.red = [=, draws = std::make_shared<int>()] { return isStable ? 7 : ++*draws; }});
        };
        Survey survey;
        const CaseResult result = checkCases(suite, suite.cases, {{}, open}, {.folder = "out"}, survey).cases.at(0);
        EXPECT_EQ(result.picture.canBeAccepted, isStable);
        EXPECT_EQ(result.picture.unstablePixels > 0, !isStable);
    }
}

} // namespace
} // namespace toon
