#include "base/text.h"
#include "image/codec.h"
#include "report/narration.h"
#include "report/terminal.h"
#include "suite/changed_keys.h"
#include "support/project.h"

namespace toon {
namespace {

using testing::AllOf;
using testing::ElementsAre;

using Causes = Project;

TEST_F(Causes, AKeyIsNamedForTheCasesThatItReaches) {
    write("a.frag", "");
    const std::string before =
        "light.direction = [1, 1, 1]\nmeshes = ['sphere', { mesh = 'cube', scale = 1 }]\n[variants.a]\nfragment = "
        "'a.frag'\nuniforms.x = 1\n"
        "[variants.b]\nextends = 'a'\nlight.direction = [0, 1, 0]\n[variants.c]\nextends = 'a'\nuniforms.x = 5\n";
    write("before.toml", before);
    write("suite.toml",
          "budget = 3\n" + replaceAll(replaceAll(replaceAll(before, "x = 1", "x = 2"), "[1, 1, 1]", "[1, 2, 1]"),
                                      "scale = 1", "scale = 2"));
    const std::vector<Case> cases = loadSuite("suite.toml").cases;
    const ChangedKeys keys("before.toml", "suite.toml");
    EXPECT_THAT(keys.of(cases[0]), ElementsAre("variants.a.uniforms.x", "light.direction"));
    EXPECT_THAT(keys.of(cases[2]), ElementsAre("variants.a.uniforms.x"));
    EXPECT_THAT(keys.of(cases[5]), ElementsAre("light.direction", "meshes.cube.scale"));
}

TEST_F(Causes, ADifferenceOnTheReferencesOwnDriverIsCounted) {
    writeSmallSuite();
    toonbench("accept");
    const fs::path file = "references/flat/cube.png";
    const PngLabel label = labelOf(read(file));
    Image image = loadImage(file);
    image.at(3, 3)[0] ^= 1;
    write(file, encodePng(image, label));
    EXPECT_THAT(toonbench("check").out, AllOf(HasSubstr("4 passed, 0 failed (1 changed within tolerance)"),
                                              HasSubstr("flat/cube: 1 differing pixel")));
    EXPECT_TRUE(isFile("reports/latest/cases/flat/cube.diff.png"));
    write(file, encodePng(image, {"another driver"}));
    EXPECT_THAT(toonbench("check").out, HasSubstr("4 passed, 0 failed\n"));
}

TEST(Terminal, APassingRunIsShortAndItsFiguresPlain) {
    Results run{.suite = "builtin", .device = {.renderer = "x"}};
    for (int i = 0; i < 240; ++i) {
        CaseResult& result = run.cases.emplace_back(CaseResult{.id = fmt::format("v{}/m{}", i / 6, i % 6)});
        result.timing = Timing{.time = {1.09e6, 1e6, 2e6}, .shadedPixels = 1000};
        result.rank = Rank{fmt::format("m{}", i % 6), "", 1, false, {0.99 + 0.01 * i, 0.9, 9}};
    }
    narrate(run);
    const std::string brief = terminalReport(run, false);
    const std::string whole = terminalReport(run, true);
    EXPECT_LT(std::ranges::count(brief, '\n'), 35);
    EXPECT_THAT(brief, AllOf(HasSubstr("v0/m0"), HasSubstr("19 more"), HasSubstr("v39/m0"), HasSubstr("240 passed")));
    EXPECT_THAT(whole, AllOf(HasSubstr("v20/m5"), HasSubstr(" 1090 "), Not(HasSubstr("e+0")), Not(HasSubstr("0.99x"))));
}

TEST(Studies, RecommendWhatIsCheapestMostOftenAndSayHowSure) {
    const auto adviceFor = [](Standing ofRival) {
        Results run{.device = {.renderer = "x"}, .study = StudyInfo{.margin = 0.05}};
        for (const char* setting : {"small", "large"}) {
            for (const std::string name : {"rival", "floor"}) {
                const bool isFirst = setting == std::string_view("small");
                run.cases.push_back({.id = name + "/" + setting,
                                     .variant = name,
                                     .timing = Timing(),
                                     .rank = Rank{setting, "", 1, false, {1, 1, 1}},
                                     .finding = Finding{name == "rival" ? ofRival
                                                                        : (isFirst || ofRival == Standing::Dearer
                                                                               ? Standing::Cheapest
                                                                               : Standing::Unsettled)}});
            }
        }
        narrate(run);
        return run.study->recommendations.at(0);
    };
    const Recommendation sure = adviceFor(Standing::Dearer);
    EXPECT_EQ(sure.method, "floor");
    EXPECT_THAT(sure.reason, HasSubstr("in 2 of 2 settings"));
    EXPECT_THAT(sure.sureness, testing::StartsWith("Sure"));
    EXPECT_THAT(adviceFor(Standing::Unsettled).sureness, testing::StartsWith("Not sure"));
}

} // namespace
} // namespace toon
