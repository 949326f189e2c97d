// The slow shader does many times the work, so that these verdicts do not depend on a quiet machine.
#include "support/project.h"

namespace toon {
namespace {

class GpuBench : public Project {
protected:
    GpuBench() { writeSmallSuite(); }
};

TEST_F(GpuBench, RanksWithIntervalsAndNeedsNoReferences) {
    slowDown();
    const ProcessResult run = toonbench("bench --filter */sphere");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr("noise floor"), HasSubstr("ns/pixel")));
    const Timing slow = resultOf("flat/sphere").timing.value();
    EXPECT_EQ(resultOf("flat/sphere").rank.value().place, 2);
    EXPECT_TRUE(slow.time.low <= slow.time.median && slow.time.median <= slow.time.high);
    EXPECT_EQ(resultOf("bands/sphere").timing->samples.size(), results().groups.at(0).rounds);
    EXPECT_EQ(slow.passes.at(0).name, "shade");
    EXPECT_NEAR(double(slow.shadedPixels), 5'270, 70);
    EXPECT_EQ(slow.compile.cache, "cold");
}

TEST_F(GpuBench, GatesOnAnotherSuiteAndOnStoredTimes) {
    for (const char* file : {"suite.toml", "bands.frag", "flat.frag"})
        write(fs::path("old") / file, read(file));
    slowDown();
    EXPECT_EQ(toonbench("bench old --against suite.toml --filter flat/sphere").status, 0);
    EXPECT_EQ(resultOf("flat/sphere").against.value().verdict, Speed::Faster);
    EXPECT_EQ(toonbench("bench old --filter */sphere --out stored").status, 0);
    EXPECT_EQ(toonbench("bench --against stored --filter */sphere").status, 1);
    EXPECT_TRUE(resultOf("bands/sphere").against.value().isIdentical);
    EXPECT_EQ(toonbench("bench --against stored --filter bands --api gles").status, 2);
    EXPECT_EQ(results().count(Status::Pass), 0U);
}

TEST_F(GpuBench, ABudgetThatCannotBeKeptIsRefused) {
    const ProcessResult run = toonbench("bench builtin --budget 1");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, testing::ContainsRegex("--budget 1 is too small.* Use --budget [0-9]+ or more"));
}

TEST_F(GpuBench, RunsAreJoinedOnlyIfTheyHaveOneIdentity) {
    for (const char* file : {"suite.toml", "bands.frag", "flat.frag"})
        write(fs::path("old") / file, read(file));
    const auto faultWith = [](const std::string& first, const std::string& second) {
        toonbench(first + " --shard 1/2 --out a");
        toonbench(second + " --shard 2/2 --out b");
        return toonbench("report a b").err;
    };
    EXPECT_EQ(faultWith("check", "check old"), "");
    EXPECT_THAT(faultWith("check", "check --api gles"), HasSubstr("they differ in the API (gl; gles)"));
    EXPECT_THAT(faultWith("check --api gles", "check --api gles --mediump"),
                HasSubstr("the precision (highp; mediump)"));
    EXPECT_THAT(faultWith("check", "check --channel 9"), HasSubstr("the tolerance (not set; --channel 9)"));
    EXPECT_THAT(faultWith("bench --against old", "bench --against old --threshold 9"),
                HasSubstr("the gate (threshold 2%; threshold 9%)"));
    EXPECT_THAT(faultWith("bench --against old", "bench"), HasSubstr("they differ in --against"));
    edit("old/flat.frag", "0.4", "0.5");
    EXPECT_THAT(faultWith("check", "check old"), HasSubstr("they differ in the shaders, meshes or textures"));

    toonbench("check --out a");
    toonbench("GALLIUM_DRIVER=softpipe check old --device softpipe --out b");
    EXPECT_THAT(toonbench("report a b").err, HasSubstr("this cannot stand beside a/results.json"));
}

TEST_F(GpuBench, ThreeShardsMergeIntoTheVerdictsOfOneRun) {
    edit("suite.toml", R"("cube")", R"("cube", "torus", "knot")");
    EXPECT_EQ(toonbench("accept --filter */cube --filter */torus").status, 0);
    edit("flat.frag", "0.4", "0.5");
    EXPECT_EQ(toonbench("check --out whole").status, 1);
    for (int i = 1; i <= 3; ++i)
        toonbench(fmt::format("run --shard {0}/3 --out s{0}", i));
    EXPECT_EQ(toonbench("report s3 s1/results.json s2 --out merged").status, 1);
    const auto verdicts = [](const Results& all) {
        std::vector<std::tuple<std::string, Status, std::string, std::string>> list;
        for (const CaseResult& each : all.cases)
            list.emplace_back(each.id, each.status, each.message, each.picture.images.actual);
        return list;
    };
    EXPECT_EQ(verdicts(results("merged")), verdicts(results("whole")));
    EXPECT_EQ(read("merged/cases/flat/torus.diff.png"), read("whole/cases/flat/torus.diff.png"));
    EXPECT_THAT(toonbench("report s1 s3").err, HasSubstr("shard 2/3 of this run is missing"));
    EXPECT_THAT(toonbench("report s1 s2 s3 s2").err, HasSubstr("shard 2/3 of this device is repeated"));
    toonbench("check --shard 2/3 --out s2");
    EXPECT_THAT(toonbench("report s1 s2 s3").err, HasSubstr("not a shard of the same run"));
    EXPECT_EQ(toonbench("check --shard 9/9").status, 0);
}

TEST_F(GpuBench, TheQuantizerStudyMeasuresCostAndQualityAndConcludes) {
    const ProcessResult run =
        toonbench("bench quantizers --filter floor@LEVELS=3/* --filter soft-bands@LEVELS=3/* --size 128x128");
    EXPECT_EQ(run.status, 0) << run.err;
    const CaseResult hard = resultOf("floor@LEVELS=3/sphere");
    const CaseResult soft = resultOf("soft-bands@LEVELS=3/sphere");
    EXPECT_GT(hard.quality.value().aliasing, 2 * soft.quality.value().aliasing);
    EXPECT_GT(hard.quality->flicker, 2 * soft.quality->flicker);
    EXPECT_EQ(soft.slopes.at(1).input, "noisy");
    EXPECT_THAT(results().study.value().conclusions.at(0), HasSubstr("Cleanest: soft-bands."));
}

TEST_F(GpuBench, ATranslucentVariantIsNeverTheCleanest) {
    edit("bands.frag", "0.3, 1.0", "0.3, ALPHA");
    write("suite.toml",
          "size = [64, 64]\nmeshes = ['sphere']\nstudy.quality = 'bands'\n[variants.solid]\nfragment = 'bands.frag'\n"
          "uniforms.levels = 3\ndefines.ALPHA = 1.0\n[variants.glass]\nextends = 'solid'\ndefines.ALPHA = 0.3\nblend = "
          "'alpha'");
    EXPECT_THAT(toonbench("bench").out, HasSubstr("Cleanest: solid."));
    EXPECT_GT(resultOf("glass/sphere").quality.value().aliasing, 0);
}

TEST_F(GpuBench, EveryCaseOfTheStudiesDraws) {
    for (const std::string study : {"quantizers", "outlines", "smooth-edges"}) {
        EXPECT_EQ(toonbench("check " + study + " --size 64x64").status, 1);
        EXPECT_EQ(results().count(Status::Missing), results().cases.size()) << study;
    }
}

TEST_F(GpuBench, GoogleBenchmarkRegistersEachCaseWithManualTime) {
    const ProcessResult run =
        runProcess({programDir / "toonbench-benchmark", "suite.toml", "--benchmark_filter=flat/cube",
                    "--benchmark_min_time=0.05", "--benchmark_format=json"});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr(R"("name": "flat/cube/manual_time")"), HasSubstr("shade_ns"),
                                        Not(HasSubstr("bands/"))));
}

} // namespace
} // namespace toon
