// No command loses a file that anything still wants.
#include "base/text.h"
#include "image/codec.h"
#include "support/project.h"

#include <future>
#include <random>

namespace toon {
namespace {

const std::string art = encodePng(Image(4, 4, {200, 150, 120, 255}));

class GpuFiles : public Project {
protected:
    GpuFiles() {
        writeSmallSuite();
        edit("suite.toml", "[96, 96]", "[24, 24]");
        EXPECT_EQ(toonbench("accept").status, 0);
    }

    static std::string otherSuite(const std::string& head = "") {
        return head + "\nsize = [24, 24]\nmeshes = ['cube']\n[variants.other]\nfragment = '" +
               fs::absolute("flat.frag").string() + "'\n";
    }
};

TEST_F(GpuFiles, PruningRemovesATrueOrphanAndKeepsTheRestWithTheReason) {
    write("references/art/skin.png", art);
    write("references/art/sourced.png", encodePng(Image(4, 4, {}), {"A camera"}));
    write("references/docs/cube.png", read("references/bands/cube.png"));
    edit("suite.toml", "variants.flat", "variants.plain");
    const ProcessResult run = toonbench("accept --prune");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, testing::AllOf(
                             HasSubstr("removed references/flat/cube.png"),
                             HasSubstr("kept references/art/skin.png: toonbench did not write it as a reference"),
                             HasSubstr("kept references/art/sourced.png: "),
                             HasSubstr("kept references/docs/cube.png: it is a copy of the reference of bands/cube")));
    EXPECT_FALSE(fs::exists("references/flat"));
    EXPECT_EQ(read("references/art/skin.png"), art);
}

TEST_F(GpuFiles, PruningSparesASecondSuiteHoweverItReachesTheFolder) {
    fs::create_directory_symlink("references", "link");
    for (const auto& [file, head] :
         std::map<std::string, std::string>{{"b.toml", "references = 'references/'"},
                                            {"c.toml", "references = 'link'"},
                                            {"B.TOML", ""},
                                            {"sub/d.toml", "references = '../references'"}}) {
        // The second suite relies on a reference that the first wrote and then dropped.
        const std::string suite = read("suite.toml");
        write("suite.toml", suite + "[variants.other]\nfragment = 'flat.frag'\nmeshes = ['cube']");
        EXPECT_EQ(toonbench("accept").status, 0);
        write("suite.toml", suite);
        write(file, otherSuite(head));
        EXPECT_EQ(toonbench("accept --prune").status, 0);
        EXPECT_EQ(toonbench("check " + file).status, 0) << file;
        edit(file, "size", "sise");
        EXPECT_THAT(toonbench("accept --prune").out,
                    HasSubstr("kept references/other/cube.png: another suite may want it"))
            << file;
        fs::remove(file);
        EXPECT_THAT(toonbench("accept --prune").out, HasSubstr("removed references/other/cube.png"));
    }
}

TEST_F(GpuFiles, ThePrintedAcceptCommandNeverBreaksAPlainCheck) {
    write("flat.frag", "uniform float d;\nout vec4 c;\nvoid main() { c = vec4(vec3(floor(d * 3.0) / 3.0), 1.0); }");
    write("suite.toml", read("suite.toml") + "uniforms.d = 0.9999\nsweep.size = [[16, 16], [20, 20]]");
    EXPECT_EQ(toonbench("accept --prune").status, 0);
    for (const std::string options : {"--size 48x48", "--api gles --mediump --device llvmpipe"}) {
        EXPECT_EQ(toonbench("check --out artifact " + options).status, 1);
        EXPECT_THAT(results("artifact").orphans, testing::IsEmpty());
        for (const CaseResult& result : results("artifact").cases) {
            if (result.isBad() && result.mesh == "cube") {
                EXPECT_EQ(runProcess({"sh", "-c", (programDir / result.acceptCommand).string() + " --prune"}).status,
                          0);
            }
        }
        EXPECT_EQ(toonbench(contains(options, "size") ? "accept --from artifact " + options : "accept --from artifact")
                      .status,
                  0);
        EXPECT_THAT(toonbench("accept --prune").out,
                    testing::AllOf(HasSubstr("0 references written"), Not(HasSubstr("removed"))));
        EXPECT_EQ(toonbench("check " + options).status, 0);
    }
    EXPECT_TRUE(fs::exists("references/@48x48/flat/cube.png"));
    EXPECT_TRUE(fs::exists("references/@mediump/flat@size=16x16/cube.png"));
}

TEST_F(GpuFiles, AcceptReplacesNothingThatIsWantedAsSomethingElse) {
    write("references/flat/cube.png", art);
    EXPECT_THAT(toonbench("accept").out, HasSubstr("as references/flat/cube.png.orig"));
    EXPECT_EQ(read("references/flat/cube.png.orig"), art);

    write("other.toml", replaceAll(otherSuite(), "variants.other", "variants.bands"));
    EXPECT_THAT(toonbench("accept other.toml").err, HasSubstr("this reference was accepted for suite.toml"));
    EXPECT_EQ(toonbench("check").status, 0);

    write("references/art/cube.png", art);
    write("art.frag", "uniform sampler2D map;\nout vec4 c;\nvoid main() { c = texture(map, vec2(0.5)); }");
    write("suite.toml",
          read("suite.toml") + "[variants.art]\nfragment = 'art.frag'\nuniforms.map = 'references/art/cube.png'");
    EXPECT_THAT(toonbench("accept").err, HasSubstr("this is a texture of the suite"));
    EXPECT_EQ(read("references/art/cube.png"), art);
}

TEST_F(GpuFiles, DifferenceMapsReplaceOnlyDifferenceMaps) {
    write("old/flat/cube.png", art);
    write("new/flat/cube.png", encodePng(Image(4, 4, {})));
    const std::string reference = read("references/flat/cube.png");
    EXPECT_EQ(toonbench("diff old new --out references").status, 2);
    EXPECT_EQ(toonbench("diff old/flat/cube.png new/flat/cube.png --out references/flat/cube.png").status, 2);
    EXPECT_EQ(read("references/flat/cube.png"), reference);
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(toonbench("diff old new --out maps").status, 1);
}

TEST_F(GpuFiles, AReportReplacesOnlyWhatTheLastOneLeftAsItWas) {
    for (const std::string name :
         {"index.html", "summary.md", "timings.csv", "assets/dom.js", "cases/flat/cube.reference.png"}) {
        fs::remove_all("site");
        EXPECT_EQ(toonbench("check --out site").status, 0);
        write("site/" + name, "mine");
        EXPECT_THAT(toonbench("check --out site").err,
                    testing::StartsWith("site/" + name + ": the report would replace this"));
        EXPECT_EQ(read("site/" + name), "mine");
    }
    fs::remove("site/cases/flat/cube.reference.png");
    const std::vector<std::string> others{"site/todo.txt", "site/assets/hero.png", "site/cases/.notes",
                                          "site/cases/flat/mine.actual.png"};
    for (const std::string& file : others)
        write(file, "mine");
    EXPECT_EQ(toonbench("check --out site --filter bands").status, 0);
    EXPECT_FALSE(fs::exists("site/cases/flat/sphere.reference.png"));
    for (const std::string& file : others)
        EXPECT_EQ(read(file), "mine");
}

TEST_F(GpuFiles, ReportsIntoOneFolderTakeTurns) {
    EXPECT_EQ(toonbench("check --out one").status, 0);
    EXPECT_EQ(toonbench("check --out two --filter flat").status, 0);
    std::vector<std::future<ProcessResult>> runs(24);
    for (std::size_t i = 0; i < runs.size(); ++i)
        runs[i] =
            std::async(std::launch::async, toonbench, i % 2 == 0 ? "report one --out both" : "report two --out both");
    for (auto& run : runs)
        EXPECT_EQ(run.get().err, "");
    for (const CaseResult& result : results("both").cases)
        EXPECT_TRUE(fs::exists("both/" + result.picture.images.reference));
}

TEST_F(GpuFiles, AFullDiskIsNamedAsSuch) {
    const std::string program = programDir / "toonbench";
    edit("flat.frag", "0.4", "0.5");
    const ProcessResult run = runProcess({"prlimit", "--fsize=100", program, "accept"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(".actual.png: cannot write: "));
    const ProcessResult list = runProcess({"sh", "-c", shellWord(program) + " list > /dev/full"});
    EXPECT_EQ(list.status, 2);
    EXPECT_EQ(list.err, "cannot write to standard output: No space left on device\n");
}

using GpuStored = Project;

TEST_F(GpuStored, WhatRelease010WroteOpensWhole) {
    fs::copy(sourceDir / "tests/stored/0.1.0", ".", fs::copy_options::recursive);
    const ProcessResult report = toonbench("report report --out again");
    EXPECT_EQ(report.status, 1);
    EXPECT_THAT(report.out, testing::AllOf(HasSubstr("slower by 865.3% (435.9% to 2319.6%)"),
                                           HasSubstr("0 passed, 1 failed, 1 undecided")));
    EXPECT_EQ(read("again/cases/toon/sphere.reference.png"), read("references/toon/sphere.png"));
    EXPECT_EQ(toonbench("report report --against report --threshold 900 --allow-undecided --out again").status, 0);

    EXPECT_EQ(toonbench("check --out report").status, 0);
    EXPECT_FALSE(fs::exists("report/timings.csv"));
    write("references/docs/sphere.png", read("references/toon/sphere.png"));
    EXPECT_THAT(toonbench("accept --prune").out,
                testing::AllOf(HasSubstr("0 references written"), HasSubstr("removed references/gone/cube.png"),
                               HasSubstr("kept references/docs/sphere.png")));
}

/// A random project: suites that share a folder of references in several ways, among files of the user's own.
class GpuRandomFolders : public Project, public testing::WithParamInterface<int> {
protected:
    std::string anyOf(const std::vector<std::string>& choices) { return choices[random() % choices.size()]; }

    void build() {
        writeSmallSuite();
        fs::remove("suite.toml");
        folder = anyOf({"references", ".", "art/refs"});
        fs::create_directories(folder);
        fs::create_directory_symlink(folder, "link");
        for (const std::string file : {"a.toml", "B.TOML", "sub/c.toml"}) {
            const std::string up = file.starts_with("sub") ? "../" : "";
            const std::string name = lowercase(fs::path(file).stem().string());
            write(file, fmt::format("references = '{0}{1}'\nsize = [16, 16]\nmeshes = "
                                    "['cube']\n{2}\n[variants.{3}]\nfragment = '{0}flat.frag'\n"
                                    "[variants.{3}-gone]\nfragment = '{0}flat.frag'\n",
                                    up, anyOf({folder, folder + "/", "link"}),
                                    anyOf({"", "sweep.size = [[8, 8], [12, 12]]"}), name));
            ASSERT_EQ(toonbench("accept " + file).status, 0);
            suites.push_back(file);
        }
        const std::string copy = read(fs::path(folder) / (loadSuite("a.toml").cases.front().id + ".png"));
        for (int i = 0; i < 8; ++i)
            write(fs::path(anyOf({folder, "out", "docs"})) /
                      anyOf({"art", "docs", "cases/a", "assets", "@mine/art", "a"}) /
                      anyOf({"skin.png", "hero.actual.png", "shade.frag"}),
                  anyOf({art, copy}));
        write("old/a/cube.png", art);
        write("new/a/cube.png", copy);
    }

    std::map<fs::path, std::string> wantedFiles() {
        std::map<fs::path, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(".")) {
            if (entry.is_regular_file() && !contains(entry.path().native(), "-gone") &&
                !contains(lowercase(entry.path().native()), ".toml"))
                files[entry] = read(entry);
        }
        return files;
    }

    std::string anyCommand() {
        const std::string suite = anyOf(suites);
        const std::string out = " --out " + anyOf({"out", folder, "docs", "."});
        const std::string options =
            anyOf({"", " --size 10x10", " --api gles --mediump", " --shard 1/2", " --filter */cube"});
        return anyOf({"accept " + suite + options + " --prune", "accept " + suite + options + " --prune --for-device",
                      "check " + suite + options + out, "accept " + suite + " --from out --prune", "diff old new" + out,
                      "export " + suite + out, "report out" + out, "init " + anyOf({".", "docs"})});
    }

    std::mt19937 random{unsigned(GetParam())};
    std::string folder;
    std::vector<std::string> suites;
};

TEST_P(GpuRandomFolders, KeepEveryWantedFile) {
    build();
    std::map<fs::path, std::string> wanted = wantedFiles();
    for (const std::string& suite : suites)
        write(suite, read(suite).substr(0, read(suite).rfind("[variants")));
    const std::string sound = read("B.TOML");
    std::string log;
    for (int step = 0; step < 14; ++step) {
        write("B.TOML", sound + anyOf({"", "", "typo = 1", "= broken"}));
        if (const fs::path page = anyOf({"out", "docs"}) + "/index.html"; random() % 8 == 0)
            write(page, wanted["." / page] = "mine");
        const std::string command = anyCommand();
        log += command + "\n";
        EXPECT_LE(toonbench(command).status, 2) << log;
        for (const auto& [file, content] : wanted)
            ASSERT_TRUE(isFile(file) && read(file) == content) << file << " after\n" << log;
    }
    write("B.TOML", sound);
    for (const std::string& suite : suites)
        EXPECT_EQ(toonbench("accept --prune " + suite).status, 0) << log;
    for (const auto& entry : fs::directory_iterator(folder))
        EXPECT_THAT(entry.path().filename(), Not(HasSubstr("-gone"))) << log;
}

INSTANTIATE_TEST_SUITE_P(Seeds, GpuRandomFolders, testing::Range(0, 8));

} // namespace
} // namespace toon
