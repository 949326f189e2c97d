// These run the real compilers, which scripts/test fetches.
#include "base/text.h"
#include "device/compiler/trees.h"
#include "shader/gpu_names.h"
#include "support/project.h"

namespace toon {
namespace {

/// The system's own, and one of each tree.
constexpr const char* threeGpus = " --gpu steam-deck --gpu adreno-660 --gpu mali-g52";

class Cost : public Project {
protected:
    void SetUp() override {
        if (!isPresent(compiler::treeFolder("arm64")))
            GTEST_SKIP() << "needs `toonbench fetch-compilers`";
        // A cache of its own, so that the compilers do run.
        fs::create_directories("my cache/toonbench");
        fs::create_directory_symlink(compiler::treeFolder("").parent_path(), "my cache/toonbench/compilers");
        setenv("XDG_CACHE_HOME", fs::absolute("my cache").c_str(), 1);
        writeSmallSuite();
        write(".gitignore", "reports\nmy cache\n");
        git({"init", "-q"});
    }
    static void commit(const std::string& subject) {
        git({"add", "."});
        git({"commit", "-qm", subject});
    }
    static void addASine() { edit("bands.frag", "0.9,", "0.9 + 1e-6 * sin(h),"); }
    static ProcessResult cost(const std::string& options) {
        return toonbench("cost" + (threeGpus + (options.empty() ? "" : " " + options)));
    }
    static GpuCost costOf(const std::string& id, const std::string& gpu) {
        return resultOf(id).costs.at(0).byGpu.at(gpu);
    }
};

TEST_F(Cost, AllNineCountMoreForMoreWorkAndTheSameEveryTime) {
    const ProcessResult first = toonbench("cost");
    ASSERT_EQ(first.status, 0) << first.err;
    for (const std::string_view name : gpuNames) {
        const std::string gpu(name);
        EXPECT_GT(costOf("bands/cube", gpu).fragment.instructions, costOf("flat/cube", gpu).fragment.instructions + 5)
            << gpu;
        EXPECT_GT(costOf("bands/cube", gpu).vertex.instructions, 20) << gpu;
        EXPECT_THAT(read("reports/latest/summary.md"), HasSubstr(gpu));
    }
    EXPECT_THAT(first.out, HasSubstr("Mesa's Panfrost; Android ships Arm's own"));
    EXPECT_FALSE(resultOf("bands/cube").timing);
    EXPECT_THAT(toonbench("accept --from reports/latest").err, HasSubstr("a cost run, which keeps no pictures"));
    fs::remove_all("my cache/toonbench/costs");
    EXPECT_EQ(toonbench("NIR_DEBUG=print BIFROST_MESA_DEBUG=noopt cost").out, first.out);
}

TEST_F(Cost, OneAddedSineFailsTheGateAndSwappedOperandsPassIt) {
    commit("first");
    edit("bands.frag", "h * levels", "levels * h");
    EXPECT_EQ(cost("--against HEAD").status, 0);
    EXPECT_FALSE(resultOf("bands/cube").against.value().isIdentical);
    EXPECT_TRUE(resultOf("flat/cube").against.value().isIdentical);
    ASSERT_EQ(cost("--out reports/before").status, 0);

    addASine();
    for (const std::string against : {"HEAD", "reports/before"}) {
        EXPECT_EQ(cost("--against " + against).status, 1);
        for (const std::string gpu : {"instructions on steam-deck", "instructions on adreno-660", "cycles on mali-g52"})
            EXPECT_THAT(resultOf("bands/cube").message, HasSubstr(gpu));
        EXPECT_EQ(resultOf("flat/cube").status, Status::Pass);
    }
    EXPECT_EQ(toonbench("report reports/latest --against reports/before --out reports/again").status, 1);
    EXPECT_THAT(cost("--against HEAD --allow-slower bands").out, HasSubstr("dearer, allowed"));
    EXPECT_EQ(resultOf("bands/cube").status, Status::Pass);
}

TEST_F(Cost, MarksLoopsLowersPrecisionAndTakesDesktopGlsl) {
    slowDown();
    ASSERT_EQ(cost("--gpu nvidia-turing").status, 0);
    for (const char* gpu : {"steam-deck", "adreno-660", "mali-g52", "nvidia-turing"}) {
        EXPECT_TRUE(costOf("flat/cube", gpu).fragment.hasLoop()) << gpu;
        EXPECT_FALSE(costOf("bands/cube", gpu).fragment.hasLoop()) << gpu;
    }
    const std::string highp = costOf("bands/cube", "mali-g52").fragment.line;
    ASSERT_EQ(cost("--mediump").status, 0);
    EXPECT_NE(costOf("bands/cube", "mali-g52").fragment.line, highp);

    edit("bands.frag", "* 0.5 +", "/ 2 +");
    EXPECT_THAT(
        cost("").out,
        HasSubstr("OpenGL ES refuses these, so their costs are of desktop GLSL, which has no precision: bands"));
    EXPECT_THAT(cost("--api gles").err, testing::StartsWith("bands.frag:6: "));
    EXPECT_EQ(resultOf("flat/cube").status, Status::Pass);
}

TEST_F(Cost, CompilesEveryDialect) {
    write("three.frag", "varying vec3 n;\nvoid main() { gl_FragColor = vec4(normalize(n), 1.0); }");
    write("three.vert", "varying vec3 n;\nvoid main() { n = normalMatrix * normal; gl_Position = projectionMatrix * "
                        "vec4(position, 1.0); }");
    write("lone.effect", "#include <cc-global>\nin vec3 v_normal;\nvec4 frag() { return vec4(normalize(v_normal) * "
                         "cc_mainLitDir.xyz, 1.0); }");
    write("suite.toml",
          "meshes = ['cube']\n[variants.three]\ndialect = 'threejs'\nvertex = 'three.vert'\nfragment = 'three.frag'\n"
          "[variants.cocos]\ndialect = 'cocos'\neffect = 'lone.effect'");
    const ProcessResult run = cost("--api gles");
    ASSERT_EQ(run.status, 0) << run.err;
    for (const char* id : {"three/cube", "cocos/cube"}) {
        for (const char* gpu : {"steam-deck", "adreno-660", "mali-g52"})
            EXPECT_GT(costOf(id, gpu).fragment.instructions, 8) << id << gpu;
    }
}

TEST_F(Cost, CompilesForThePassesOwnTargetsAndBlending) {
    write("suite.toml", read("suite.toml") + "[variants.blended]\nextends = 'bands'\nblend = 'alpha'\n");
    ASSERT_EQ(toonbench("cost --gpu raspberry-pi-4").status, 0);
    EXPECT_NE(costOf("blended/cube", "raspberry-pi-4").program, costOf("bands/cube", "raspberry-pi-4").program);
    write("suite.toml", "samples = 16\n" + read("suite.toml"));
    EXPECT_EQ(toonbench("cost --gpu raspberry-pi-4").status, 2);
    EXPECT_EQ(resultOf("bands/cube").status, Status::Skipped);
}

TEST_F(Cost, ACaseThatLosesItsFiguresIsUndecided) {
    commit("first");
    edit("suite.toml", "[variants.flat]", "[variants.flat]\nsamples = 16");
    EXPECT_EQ(toonbench("cost --gpu raspberry-pi-4 --against HEAD").status, 3);
}

TEST_F(Cost, ReportSetsGpusSideBySideAndEachIsGatedOnItsOwn) {
    ASSERT_EQ(toonbench("cost --gpu steam-deck --out reports/a").status, 0);
    ASSERT_EQ(toonbench("cost --gpu adreno-660 --out reports/b").status, 0);
    ASSERT_EQ(toonbench("report reports/a reports/b --out reports/both").status, 0);
    addASine();
    EXPECT_EQ(toonbench("cost --gpu adreno-660 --against reports/both").status, 1);
    EXPECT_THAT(toonbench("cost --gpu apple-m1 --against reports/both").err,
                HasSubstr("this run holds no costs for apple-m1"));
}

TEST_F(Cost, RunAndHistoryIncludeTheSuitesGpus) {
    write("suite.toml", "gpus = ['Adreno-660']\n" + read("suite.toml"));
    ASSERT_EQ(toonbench("accept").status, 0);
    commit("first");
    addASine();
    EXPECT_EQ(toonbench("run --against HEAD --filter */sphere").status, 1);
    EXPECT_EQ(worstOf(resultOf("bands/sphere").costChanges), Speed::Slower);
    EXPECT_TRUE(resultOf("bands/sphere").timing);
    EXPECT_EQ(resultOf("flat/sphere").costs.at(0).byGpu.size(), 1U);
    EXPECT_EQ(toonbench("accept --from reports/latest").status, 0);
    commit("a sine");
    EXPECT_THAT(toonbench("history --range HEAD~1..HEAD --filter */sphere").out,
                HasSubstr("instructions on adreno-660"));
    EXPECT_EQ(worstOf(results().history.at(0).costChanges), Speed::Slower);
}

using NoCompilers = Project;

TEST_F(NoCompilers, ANamedGpuIsAnErrorThatNamesTheCommandAndAFailedFetchLeavesNothing) {
    if (isPresent("/usr/lib/x86_64-linux-gnu/libpanfrost_noop_drm_shim.so"))
        GTEST_SKIP() << "the system has this compiler";
    setenv("XDG_CACHE_HOME", fs::absolute("cache").c_str(), 1);
    writeSmallSuite();
    const ProcessResult run = toonbench("cost --gpu mali-g52");
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.err,
              "there is no compiler for mali-g52: it is not installed. Run `toonbench fetch-compilers` to get it\n");
    EXPECT_THAT(toonbench("cost --gpu mali-g25").err, HasSubstr("mali-g52"));

    // An archive that nobody has signed.
    write("archive/dists/trixie/Release", "Suite: trixie\nArchitectures: amd64\nComponents: main\n");
    const ProcessResult fetch = toonbench("fetch-compilers --mirror file://" + fs::absolute("archive").native());
    EXPECT_EQ(fetch.status, 2);
    EXPECT_THAT(fetch.err, HasSubstr("is not signed"));
    EXPECT_FALSE(isPresent(compiler::treeFolder("amd64")));
}

} // namespace
} // namespace toon
