#include "image/codec.h"
#include "support/project.h"

namespace toon {
namespace {

class GpuCheck : public Project {
protected:
    GpuCheck() { writeSmallSuite(); }
};

class GpuAccepted : public GpuCheck {
protected:
    GpuAccepted() { EXPECT_EQ(toonbench("accept").status, 0); }
};

TEST_F(GpuCheck, AMissingReferenceFailsEveryTimeAndIsNeverWritten) {
    for (int attempt = 0; attempt < 2; ++attempt) {
        const ProcessResult run = toonbench("check");
        EXPECT_EQ(run.status, 1);
        EXPECT_THAT(run.out, HasSubstr("toonbench accept --filter bands/sphere"));
        EXPECT_EQ(results().count(Status::Missing), 4U);
    }
    EXPECT_FALSE(fs::exists("references"));
}

TEST_F(GpuCheck, CommandsThatCannotRunExitWithTwo) {
    for (const char* arguments : {"frobnicate", "check absent.toml", "check --filter flat --filter nothing",
                                  "check --size 9", "check --shard 3/2", "check --size 99999x1",
                                  "bench --against absent.toml", "diff a.png b.png", "report suite.toml"})
        EXPECT_EQ(toonbench(arguments).status, 2) << arguments;
    EXPECT_FALSE(fs::exists("reports/latest/results.json"));
    EXPECT_EQ(toonbench("list --filter flat").out, "flat/sphere\nflat/cube\n");
}

TEST_F(GpuCheck, AnEmptyValueIsAUsageError) {
    for (const auto& [command, option] :
         {std::pair("run", "--against"), {"bench", "--against"}, {"accept", "--from"}, {"check", "--out"}}) {
        const ProcessResult run = runProcess({programDir / "toonbench", command, option, ""});
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr("the value is empty"));
    }
    EXPECT_EQ(runProcess({programDir / "toonbench", "check", ""}).status, 2);
}

TEST_F(GpuCheck, ARunInWhichNoCaseRanDoesNotPass) {
    edit("suite.toml", "size", "samples = 32\nsize");
    for (const std::string command : {"check", "bench", "run"}) {
        EXPECT_EQ(toonbench(command + " --device llvmpipe").status, 2);
        EXPECT_THAT(read("reports/latest/summary.md"),
                    testing::StartsWith("## toonbench checked nothing: 0 passed, 0 failed, 4 skipped"));
    }
    EXPECT_EQ(toonbench("report reports/latest --out again").status, 2);
}

TEST_F(GpuCheck, WithNoFloatTargetsPicturesAreStillCompared) {
    // The variable that hides them holds a blank.
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float", 1);
    edit("suite.toml", "[variants.flat]", "[variants.flat]\nsamples = 4");
    EXPECT_EQ(toonbench("accept --device llvmpipe").status, 0);
    const std::string check = "MESA_GLES_VERSION_OVERRIDE=3.0 check --api gles --device llvmpipe";
    EXPECT_THAT(toonbench(check).out, testing::AllOf(HasSubstr("4 passed"),
                                                     HasSubstr("NaN and infinity could not be looked for in 4 cases")));
    edit("flat.frag", "0.4", "0.5");
    EXPECT_THAT(toonbench(check).out, HasSubstr("2 passed, 2 failed"));
}

TEST_F(GpuCheck, AnUnknownDefineAndASweepThatChangesNothingAreNamed) {
    edit("flat.frag", "void", "#if SOFT\n#endif\nvoid");
    edit("bands.frag", "void", "#ifdef SHARED\n#endif\nvoid");
    edit("suite.toml", "size", "defines.SHARED = 1\nsize");
    write("suite.toml", read("suite.toml") + "sweep.defines.SFOT = [0, 1]");
    toonbench("check --filter flat");
    EXPECT_THAT(
        results().notes,
        testing::ElementsAre(
            "suite.toml:9: no shader mentions the define 'SFOT'; did you mean 'SOFT'?",
            "suite.toml:7: flat@SFOT=0 and flat@SFOT=1 draw the same thing: what is swept does not reach the shader"));
    toonbench("check --filter bands");
    EXPECT_THAT(results().notes, testing::IsEmpty());
}

TEST_F(GpuCheck, InitWritesASuiteThatWorksAndReplacesNothing) {
    EXPECT_EQ(toonbench("init fresh").status, 0);
    EXPECT_EQ(toonbench("accept fresh").status, 0);
    EXPECT_EQ(toonbench("check fresh/suite.toml --api gles").status, 0);
    EXPECT_EQ(toonbench("init .").status, 2);
    EXPECT_THAT(read("suite.toml"), HasSubstr("variants.flat"));
}

TEST_F(GpuAccepted, AFailureNamesItsCauseAndLeavesItsPictures) {
    EXPECT_EQ(toonbench("check").status, 0);
    edit("flat.frag", "0.4", "0.42");
    const ProcessResult run = toonbench("check");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr("band colour #336699 became #336B99"),
                                        HasSubstr("tolerance: channel 2, shift 0.7 px")));
    EXPECT_EQ(loadImage("reports/latest/cases/flat/cube.actual.png").at(48, 48), (Pixel{0x33, 0x6B, 0x99, 255}));
    EXPECT_TRUE(fs::exists("reports/latest/cases/flat/cube.diff.png"));
    EXPECT_EQ(results().count(Status::Pass), 2U);
    EXPECT_EQ(toonbench("check --channel 5").status, 0);
    EXPECT_TRUE(resultOf("flat/cube").picture.isChangedWithinTolerance);
    EXPECT_EQ(toonbench("check --filter bands/*").status, 0);
    EXPECT_FALSE(fs::exists("reports/latest/cases/flat/cube.diff.png"));
    edit("suite.toml", "[variants.flat]", "[variants.flat]\ntolerance.channel = 5");
    EXPECT_EQ(toonbench("check").status, 0);
    EXPECT_EQ(toonbench("check --exact").status, 1);
}

TEST_F(GpuAccepted, MediumpLeavesAStructThatBothStagesRead) {
    const std::string shared = "struct Lamp {\nfloat gain;\n};\nuniform Lamp lamp;\n";
    write("a.vert", shared + "in vec3 position; void main() { gl_Position = vec4(position * lamp.gain, 1); }");
    write("a.frag", shared + "out vec4 c; void main() { c = vec4(lamp.gain); }");
    write("suite.toml",
          "meshes = ['cube']\n[variants.v]\nvertex = 'a.vert'\nfragment = 'a.frag'\nuniforms.lamp.gain = 0.5");
    EXPECT_EQ(toonbench("accept --api gles --mediump").status, 0);
}

TEST_F(GpuAccepted, ACompileErrorCostsOnlyItsCases) {
    edit("flat.frag", "color = vec4", "colour = vec4");
    const ProcessResult run =
        toonbench("GITHUB_ACTIONS=true GITHUB_WORKSPACE=" + fs::current_path().parent_path().string() + " check");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, testing::StartsWith("flat.frag:3: "));
    EXPECT_THAT(run.out, HasSubstr("::error file=" + fs::current_path().filename().string() + "/flat.frag,line=3::"));
    EXPECT_EQ(results().count(Status::Error), 2U);
    EXPECT_EQ(results().count(Status::Pass), 2U);
    EXPECT_EQ(toonbench("accept").status, 1);
}

TEST_F(GpuAccepted, NanFailsThoughThePictureIsRightAndCannotBeAccepted) {
    edit("flat.frag", "1.0);", "1.0 / floor(gl_FragCoord.z));");
    EXPECT_EQ(toonbench("check").status, 1);
    EXPECT_THAT(resultOf("flat/cube").message, testing::StartsWith("infinity in "));
    EXPECT_EQ(resultOf("flat/cube").picture.figures->differingPixels, 0U);
    EXPECT_EQ(toonbench("accept").status, 1);
}

TEST_F(GpuAccepted, AShaderThatNeverEndsTimesOutAlone) {
    edit("flat.frag", "1.0);", endlessLoop);
    for (const std::string command : {"check", "bench"}) {
        EXPECT_EQ(
            toonbench("GALLIUM_DRIVER=softpipe " + command + " --device softpipe --timeout 2 --filter */cube").status,
            1);
        EXPECT_THAT(resultOf("flat/cube").message, testing::StartsWith("suite.toml:6: timed out after 2 s"));
        EXPECT_EQ(resultOf("bands/cube").status, Status::Pass);
    }
}

TEST_F(GpuAccepted, AcceptWritesOnlyWhatFailsAndRecordsTheRenderer) {
    write("references/bands/cube.png", encodePng(loadImage("references/bands/cube.png")));
    const std::string untouched = read("references/bands/cube.png");
    edit("flat.frag", "0.4", "0.5");
    const ProcessResult run = toonbench("accept");
    EXPECT_THAT(run.out,
                testing::AllOf(HasSubstr("wrote references/flat/cube.png"), HasSubstr("2 references written")));
    EXPECT_EQ(read("references/bands/cube.png"), untouched);
    EXPECT_EQ(toonbench("check").status, 0);
    EXPECT_THAT(labelOf(read("references/flat/cube.png")).renderer, testing::StartsWith(results().device.renderer));
}

TEST_F(GpuAccepted, AcceptTakesAnArtifactWithoutADevice) {
    edit("flat.frag", "0.4", "0.5");
    EXPECT_EQ(toonbench("check --out artifact").status, 1);
    EXPECT_EQ(toonbench("accept --from artifact --filter */cube --device voodoo").status, 0);
    EXPECT_EQ(toonbench("check").status, 1);
    EXPECT_EQ(resultOf("flat/cube").status, Status::Pass);
    EXPECT_THAT(toonbench("accept --from artifact/results.json").out, HasSubstr("1 reference written"));
    EXPECT_EQ(toonbench("check").status, 0);
}

TEST_F(GpuAccepted, OrphansAreListedAndPrunedOnlyOnRequest) {
    edit("suite.toml", "variants.flat", "variants.plain");
    EXPECT_EQ(toonbench("accept").status, 0);
    EXPECT_EQ(toonbench("check --filter bands/cube").status, 0);
    EXPECT_THAT(results().orphans, testing::ElementsAre("references/flat/cube.png", "references/flat/sphere.png"));
    EXPECT_EQ(toonbench("accept --prune --filter bands --shard 1/2").status, 0);
    EXPECT_FALSE(fs::exists("references/flat"));
    EXPECT_EQ(toonbench("check").status, 0);
}

TEST_F(GpuAccepted, ADamagedReferenceIsAnErrorThatAcceptMends) {
    write("references/flat/cube.png", read("references/flat/cube.png").substr(0, 100));
    EXPECT_THAT(toonbench("check").err, HasSubstr("references/flat/cube.png: this PNG is cut short or damaged"));
    EXPECT_EQ(toonbench("accept").status, 0);
    EXPECT_EQ(toonbench("check").status, 0);
}

TEST_F(GpuAccepted, ADeviceMayHaveItsOwnReference) {
    const std::string shared = read("references/flat/cube.png");
    edit("flat.frag", "0.4", "0.5");
    EXPECT_EQ(toonbench("GALLIUM_DRIVER=softpipe accept --device softpipe --for-device").status, 0);
    EXPECT_TRUE(fs::exists("references/@softpipe/flat/cube.png"));
    EXPECT_EQ(read("references/flat/cube.png"), shared);
    EXPECT_EQ(toonbench("GALLIUM_DRIVER=softpipe check --device softpipe").status, 0);
    EXPECT_THAT(results().orphans, testing::IsEmpty());
    EXPECT_EQ(toonbench("check").status, 1);
}

TEST_F(GpuAccepted, AnLfsPointerIsNamedAndNotReplaced) {
    write("references/flat/cube.png", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_THAT(
        toonbench("check").err,
        HasSubstr("references/flat/cube.png: this is a Git LFS pointer, not the file itself; run `git lfs pull`"));
    EXPECT_EQ(toonbench("accept").status, 1);
    EXPECT_THAT(read("references/flat/cube.png"), testing::StartsWith("version"));
}

TEST_F(GpuAccepted, AFullDiskOrCtrlCLeavesReferencesAndResultsWhole) {
    EXPECT_EQ(toonbench("check").status, 0);
    const std::string report = read("reports/latest/results.json");
    const std::string reference = read("references/flat/cube.png");
    edit("flat.frag", "0.4", "0.5");
    const std::string program = programDir / "toonbench";
    for (const char* command : {"check", "accept"})
        EXPECT_NE(runProcess({"prlimit", "--fsize=300", program, command}).status, 0);
    EXPECT_EQ(runProcess({"timeout", "--preserve-status", "--signal=INT", "1.5", program, "run", "builtin"}).status,
              130);
    EXPECT_EQ(read("reports/latest/results.json"), report);
    EXPECT_EQ(read("references/flat/cube.png"), reference);
    for (const auto& entry : fs::recursive_directory_iterator("."))
        EXPECT_THAT(entry.path().filename().string(), Not(testing::StartsWith(".toonbench")));
}

using Diff = Project;

TEST_F(Diff, ComparesFilesAndFolders) {
    const Image grey(20, 20, {90, 90, 90, 255});
    write("a/x/same.png", encodePng(grey));
    write("b/x/same.png", encodePng(grey, {"other bytes"}));
    EXPECT_EQ(toonbench("diff a b").status, 0);
    write("a/new.png", encodePng(grey));
    EXPECT_THAT(toonbench("diff a b").out, HasSubstr("new.png: missing from b"));
    write("b/new.png", encodePng(Image(20, 20, {94, 90, 90, 255})));
    EXPECT_EQ(toonbench("diff a b --out maps").status, 1);
    EXPECT_TRUE(fs::exists("maps/new.png") && !fs::exists("maps/x/same.png"));
    EXPECT_THAT(toonbench("diff a/new.png b/new.png --out map.png").out,
                HasSubstr("band colour #5A5A5A became #5E5A5A over 400 px"));
    EXPECT_EQ(loadImage("map.png").width(), 20);
    EXPECT_EQ(toonbench("diff a/new.png b/new.png --channel 4").status, 0);
    EXPECT_EQ(toonbench("diff a/new.png b/new.png --out b/new.png").status, 2);
    EXPECT_EQ(toonbench("diff a b/new.png").status, 2);
    for (const std::string side : {"a", "b"}) {
        fs::create_directory("to-" + side);
        fs::create_directory_symlink("../" + side, "to-" + side + "/link");
    }
    EXPECT_EQ(toonbench("diff to-a to-b").status, 1);
    write("broken.png", encodePng(grey).substr(0, 60));
    EXPECT_EQ(toonbench("diff broken.png broken.png").status, 2);
}

} // namespace
} // namespace toon
