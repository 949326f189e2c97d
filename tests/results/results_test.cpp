#include "report/formats.h"
#include "report/narration.h"
#include "report/output_folder.h"
#include "results/gating.h"
#include "results/json.h"
#include "results/merge.h"
#include "support/project.h"

#include <nlohmann/json.hpp>

namespace toon {
namespace {

CaseResult timed(const std::string& variant, double nanoseconds, int rank = 1, const std::string& ranking = "sphere") {
    return {.id = variant + "/sphere",
            .variant = variant,
            .timing = Timing{.time = {nanoseconds, nanoseconds, nanoseconds}, .samples = std::vector(20, nanoseconds)},
            .rank = Rank{ranking, "sphere", rank}};
}

TEST(ResultsJson, TheStoredSamplesOfSchema1OpenWhole) {
    for (const char* file : {"tests/results/schema-1.json", "tests/stored/0.1.0/report/results.json"}) {
        const std::string stored = readFile(sourceDir / file, SIZE_MAX);
        Results results = parseResults(stored, file);
        narrate(results);
        const std::string again = toJson(results);
        EXPECT_EQ(toJson(parseResults(again, "again")), again);
        const nlohmann::json before = nlohmann::json::parse(stored).flatten();
        const nlohmann::json after = nlohmann::json::parse(again).flatten();
        for (const auto& [path, value] : before.items()) {
            // An inconclusive case is no longer a pass, and says so.
            const bool isReworded =
                path.starts_with("/notes") || (path.ends_with("/status") && after.at(path) == "undecided");
            if (path.ends_with("/message")) {
                EXPECT_THAT(after.at(path).get<std::string>(), testing::StartsWith(value.get<std::string>()));
            } else if (!isReworded) {
                EXPECT_EQ(after.value(path, nlohmann::json()), value) << path;
            }
        }
    }
}

TEST(ResultsJson, NamesWhatIsWrong) {
    const auto faultOf = [](const std::string& json) { return errorOf([&] { parseResults(json, "r.json"); }); };
    EXPECT_THAT(faultOf("{\n\n]"), testing::StartsWith("r.json:3: this is not JSON"));
    EXPECT_THAT(faultOf(R"({"schema": 2})"), HasSubstr("needs a newer toonbench"));
    EXPECT_THAT(faultOf(R"({"schema": 1, "cases": [{"id": "a"}]})"), HasSubstr(R"("status" is missing)"));
    EXPECT_THAT(faultOf(std::string(100'000, '[')), HasSubstr("nested deeper"));
}

TEST(DeviceKey, OutlastsDriverUpdates) {
    EXPECT_EQ(DeviceInfo{"llvmpipe (LLVM 15.0.6, 256 bits)"}.key(), "llvmpipe");
    EXPECT_EQ(DeviceInfo{"NVIDIA GeForce RTX 4090/PCIe/SSE2"}.key(), "nvidia-geforce-rtx-4090-pcie-sse2");
    EXPECT_EQ(DeviceInfo{"../.."}.key(), "device");
}

Results gated(Results now, const Results& earlier, double threshold = 0.02) {
    gateOnStored(now, {"old.json", earlier}, {threshold});
    settle(now);
    return now;
}

TEST(StoredResults, AreGatedWithWideIntervals) {
    const Results earlier{.device = {"A"}, .cases = {timed("a", 100), timed("b", 100), timed("gone", 1)}};
    const Results now = gated({.device = {"A"}, .cases = {timed("a", 105), timed("b", 200)}}, earlier);
    EXPECT_EQ(now.cases[0].status, Status::Undecided);
    EXPECT_EQ(now.cases[1].status, Status::Fail);
    EXPECT_THAT(now.against->removed, testing::ElementsAre("gone/sphere"));
    EXPECT_EQ(verdictOf(gated(now, earlier, 5)), Verdict::Passed);
}

TEST(StoredResults, OfOneFingerprintAreIdenticalUnlessTheDriverChanged) {
    Results earlier{.device = {"A"}, .cases = {timed("a", 100)}};
    Results now{.device = {"A"}, .cases = {timed("a", 200)}};
    earlier.cases[0].fingerprint = now.cases[0].fingerprint = "1";
    EXPECT_TRUE(gated(now, earlier).cases[0].against->isIdentical);
    now.device.version = "2";
    EXPECT_EQ(gated(now, earlier).cases[0].status, Status::Fail);
}

TEST(StoredResults, GateEveryDeviceOnItsOwnTimesAndNoOthers) {
    const Results a{.identity = Identity{.precision = "highp"}, .device = {"A"}, .cases = {timed("a", 100)}};
    const Results b{.device = {"B"}, .cases = {timed("a", 100)}};
    const Results now = mergeResults({{"a", a}, {"b", {.device = {"B"}, .cases = {timed("a", 200)}}}});
    const Results both = gated(now, mergeResults({{"b", b}, {"a", a}}));
    EXPECT_NE(both.cases[0].status, Status::Fail);
    EXPECT_EQ(both.others.at(0).cases[0].status, Status::Fail);
    EXPECT_THAT(errorOf([&] { gated(now, a); }), HasSubstr("different devices"));

    Results other = a;
    other.timer.method = "fenced wall clock";
    other.identity->precision = "mediump";
    EXPECT_EQ(errorOf([&] { gated(other, a); }),
              "old.json: these times cannot be compared with this run's: they differ in "
              "the precision (highp; mediump), and in the timer (none; fenced wall clock)");
}

TEST(Conclusions, NameTheCheapestTheCleanestTheBeatenAndWhereThatChanges) {
    using enum Standing;
    Results results{.study = StudyInfo{.margin = 0.05}};
    for (const std::string width : {"1", "2", "4"}) {
        for (const auto& [name, finding] : std::map<std::string, Finding>{{"a", {Cheapest}},
                                                                          {"b", {width == "4" ? Unsettled : Cheapest}},
                                                                          {"c", {Dearer, false, true}},
                                                                          {"d", {Dearer, true}}}) {
            CaseResult& result = results.cases.emplace_back(timed(name, 1, 1, width));
            result.point["w"] = width;
            result.quality.emplace();
            result.finding = finding;
        }
    }
    narrate(results);
    EXPECT_THAT(
        results.study->conclusions,
        testing::ElementsAre(
            "sphere; w=1, w=2. Cheapest: a, b (equal, to within 5%). Cleanest: d. Beaten on both: c.",
            "sphere; w=4. Cheapest: a. Too noisy to tell whether as cheap: b. Cleanest: d. Beaten on both: c."));
}

TEST(Reports, KeepUsersTextAsText) {
    Results results{.cases = {timed("=cmd|\"<b>&@all", 1)}};
    results.cases[0].status = Status::Error;
    results.cases[0].message = "[x](y)\x1B";
    EXPECT_THAT(timingsCsv(results), HasSubstr(R"(,"'=cmd|""<b>&@all/sphere",)"));
    EXPECT_THAT(junitXml(results), testing::AllOf(HasSubstr("&quot;&lt;b>&amp;"), HasSubstr("[x](y)?")));
    EXPECT_THAT(markdownSummary(results), HasSubstr(R"(- =cmd\|"&lt;b&gt;&amp;@<!---->all/sphere: \[x\](y)?)"));
}

TEST(Reports, TheSummaryFitsAPullRequest) {
    Results results;
    for (int i = 0; i < 3000; ++i)
        results.cases.push_back(timed(fmt::format("variant-{}", i), 1, 1, std::to_string(i / 100)));
    EXPECT_LT(markdownSummary(results).size(), 65'536U);
}

using Artifacts = Project;

TEST_F(Artifacts, CannotLeadAReadOrAWriteOutOfTheirFolders) {
    write("secret.png", "x");
    write("run/fine.png", "x");
    Results results{.cases = {{.id = "a/b", .picture = {.images = {"../secret.png", "fine.png"}}},
                              {.id = "../../b", .picture = {.images = {"fine.png"}}}}};
    locatePictures(results, "run");
    gatherPictures(results, "out");
    EXPECT_EQ(results.cases[0].picture.images.reference, "");
    EXPECT_EQ(results.cases[0].picture.images.actual, "cases/a/b.actual.png");
    EXPECT_EQ(results.cases[1].picture.images.reference, "");
}

} // namespace
} // namespace toon
