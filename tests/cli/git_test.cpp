// The slow shader does many times the work, so that these verdicts do not depend on a quiet machine.
#include "base/text.h"
#include "support/project.h"

namespace toon {
namespace {

class GpuGit : public Project {
protected:
    GpuGit() {
        writeSmallSuite();
        write(".gitignore", "reports\n");
        git({"init", "-q"});
    }
    static std::string commit(const std::string& subject, const std::string& repository = ".") {
        git({"-C", repository, "add", "."});
        git({"-C", repository, "commit", "-qm", subject, "--allow-empty"});
        return std::string(trim(git({"-C", repository, "rev-parse", "HEAD"})));
    }
};

TEST_F(GpuGit, GatesOnARevisionAndLeavesTheTreeAlone) {
    const std::string first = commit("first");
    slowDown();
    edit("suite.toml", "variants.bands", "variants.steps");
    git({"add", "suite.toml"});
    const std::string status = git({"status", "--porcelain"});

    EXPECT_EQ(toonbench("bench --against HEAD --filter */sphere").status, 1);
    EXPECT_EQ(resultOf("flat/sphere").against.value().verdict, Speed::Slower);
    EXPECT_EQ(resultOf("flat/sphere").status, Status::Fail);
    EXPECT_THAT(results().against->added, testing::ElementsAre("steps/sphere"));
    EXPECT_THAT(results().against->removed, testing::ElementsAre("bands/sphere"));
    EXPECT_EQ(results().identity->against, first);
    EXPECT_EQ(git({"status", "--porcelain"}), status);

    const ProcessResult allowed = toonbench("bench --against HEAD --filter */sphere --allow-slower flat");
    EXPECT_EQ(allowed.status, 0);
    EXPECT_THAT(allowed.out, HasSubstr("slower, allowed"));
    EXPECT_THAT(read("reports/latest/summary.md"), HasSubstr("slower, allowed"));
    EXPECT_THAT(toonbench("bench --against no-such-branch").err, HasSubstr("git knows no revision 'no-such-branch'"));
}

TEST_F(GpuGit, ACommentChangesNothingAndANewPoseDecidesNothing) {
    commit("first");
    edit("flat.frag", "void", "// A comment.\nvoid");
    const ProcessResult same = toonbench("bench --against HEAD");
    EXPECT_EQ(same.status, 0);
    EXPECT_THAT(same.out, HasSubstr("4 same (4 identical)"));
    EXPECT_THAT(read("reports/latest/results.json"), HasSubstr(R"("against":{"verdict":"same","identical":true})"));

    edit("suite.toml", "size", "poses.front = {}\nsize");
    const ProcessResult renamed = toonbench("bench --against HEAD");
    EXPECT_EQ(renamed.status, 3);
    EXPECT_THAT(renamed.out,
                testing::AllOf(HasSubstr("0 passed, 0 failed, 4 undecided"), HasSubstr("the gate compared nothing")));
    EXPECT_THAT(read("reports/latest/summary.md"), testing::StartsWith("## toonbench undecided"));
    EXPECT_THAT(read("reports/latest/junit.xml"), HasSubstr(R"(failures="4")"));
    EXPECT_EQ(toonbench("report reports/latest --out again").status, 3);
    EXPECT_EQ(toonbench("bench --against HEAD --allow-undecided").status, 0);
    EXPECT_THAT(read("reports/latest/junit.xml"), HasSubstr(R"(skipped="4")"));
}

TEST_F(GpuGit, ReadsOnlyWhatTheSuiteNeedsThroughFiltersAndLinks) {
    // Like Git LFS with no server: a checkout of the large file would fail.
    write(".gitattributes", "*.bin filter=absent\n*.glsl filter=swap\n");
    for (const auto& [key, value] : std::map<std::string, std::string>{{"absent.clean", "cat"},
                                                                       {"absent.smudge", "false"},
                                                                       {"absent.required", "true"},
                                                                       {"swap.clean", "rev"},
                                                                       {"swap.smudge", "rev"}})
        git({"config", "filter." + key, value});
    write("film.bin", "large");
    write("shared/tone.glsl", "const float tone = 0.2;\n");
    fs::create_directory_symlink("shared", "lib");
    write("flat.frag", "#include \"lib/tone.glsl\"\nout vec4 color;\nvoid main() { color = vec4(tone); }\n");
    commit("first");
    EXPECT_THAT(toonbench("bench --against HEAD").out, HasSubstr("4 same (4 identical)"));
    EXPECT_THAT(results().untracked, testing::IsEmpty());
    edit("shared/tone.glsl", "0.2", "0.3");
    EXPECT_THAT(toonbench("bench --against HEAD --threshold 900").out, HasSubstr("4 same (2 identical)"));
}

TEST_F(GpuGit, NamesEveryInputThatGitDoesNotTrackAndRefusesAnUntrackedSuite) {
    write(".gitignore", "reports\nvendor\n");
    write("vendor/old.glsl", "");
    edit("flat.frag", "out vec4", "#include \"vendor/old.glsl\"\nout vec4");
    commit("first");
    write("new.glsl", "");
    edit("bands.frag", "out vec4", "#include \"new.glsl\"\nout vec4");
    EXPECT_THAT(toonbench("bench --against HEAD").out,
                HasSubstr("today's serve every revision: new.glsl, vendor/old.glsl"));
    write("other.toml", read("suite.toml"));
    EXPECT_EQ(toonbench("bench other.toml --against HEAD").err,
              "other.toml: this file does not exist at revision 'HEAD'\n");
}

TEST_F(GpuGit, GatesOnASubmoduleAtItsOwnCommit) {
    write("lib/flat.frag", read("flat.frag"));
    edit("suite.toml", "flat.frag", "lib/flat.frag");
    git({"-C", "lib", "init", "-q"});
    commit("first", "lib");
    commit("first");
    slowDown();
    write("lib/flat.frag", read("flat.frag"));
    EXPECT_EQ(toonbench("GIT_DIR=.git bench --against HEAD --filter flat/sphere").status, 1);
    EXPECT_EQ(resultOf("flat/sphere").against.value().verdict, Speed::Slower);
}

TEST_F(GpuGit, WorksInsideAHookAndExplainsAShallowClone) {
    for (const char* file : {"suite.toml", "bands.frag", "flat.frag"})
        write(fs::path("shaders") / file, read(file));
    commit("first");
    write(".git/hooks/pre-commit", fmt::format("#!/bin/sh\nGIT_DIR=.git {} bench shaders --against HEAD\n",
                                               shellWord((programDir / "toonbench").native())));
    fs::permissions(".git/hooks/pre-commit", fs::perms::owner_all);
    commit("second");
    EXPECT_TRUE(resultOf("flat/cube").against.value().isIdentical);

    git({"clone", "-q", "--depth", "1", "file://" + fs::current_path().string(), "shallow"});
    for (const std::string command : {"bench shallow --against HEAD~1", "history shallow --range HEAD~1..HEAD"}) {
        const ProcessResult run = toonbench(command);
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr("this is a shallow clone"));
    }
}

TEST_F(GpuGit, AnOldVersionThatIsBrokenOrHangsCountsAsNew) {
    const std::string flat = read("flat.frag");
    const std::string bands = read("bands.frag");
    write("bands.frag", "broken");
    edit("flat.frag", "1.0);", endlessLoop);
    write("suite.toml", read("suite.toml") + "[variants.steady]\nfragment = 'steady.frag'\n");
    write("steady.frag", flat);
    commit("first");
    write("flat.frag", flat);
    write("bands.frag", bands);
    EXPECT_EQ(
        toonbench("GALLIUM_DRIVER=softpipe bench --device softpipe --against HEAD --timeout 2 --filter */cube").status,
        0);
    EXPECT_THAT(results().against->added, testing::ElementsAre("bands/cube", "flat/cube"));
    EXPECT_FALSE(resultOf("flat/cube").against);
    EXPECT_THAT(resultOf("flat/cube").message, HasSubstr("HEAD:suite.toml:6: timed out"));
    EXPECT_THAT(resultOf("bands/cube").message, HasSubstr("HEAD:bands.frag:"));
}

TEST_F(GpuGit, ShowsTheReferencesThatAChangeReplaced) {
    EXPECT_EQ(toonbench("accept").status, 0);
    commit("first");
    const std::string before = read("references/flat/cube.png");
    edit("flat.frag", "0.4", "0.5");
    EXPECT_EQ(toonbench("accept").status, 0);
    commit("second");
    const ProcessResult run = toonbench("run --against HEAD~1 --threshold 900");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr("references that this change replaced\n  flat/sphere"));
    EXPECT_EQ(read("reports/latest/" + resultOf("flat/cube").picture.images.before), before);
    EXPECT_EQ(resultOf("bands/cube").picture.images.before, "");
}

TEST_F(GpuGit, HistoryNamesTheCommitThatCostAndStepsOverBrokenOnes) {
    const std::string base = commit("base");
    edit("flat.frag", "void", "// A comment.\nvoid");
    commit("comment");
    const std::string suite = read("suite.toml");
    write("suite.toml", "oops");
    commit("break the suite");
    write("suite.toml", suite);
    slowDown();
    const std::string slow = commit("loop");
    write("README", "");
    commit("unrelated");
    write("flat.frag", "the work tree has no part in it");

    const ProcessResult run = toonbench("history --range " + base + "..HEAD --filter */sphere");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr(slow.substr(0, 7) + "  flat/sphere"));
    const Results all = results();
    ASSERT_EQ(all.history.size(), 4U);
    for (const CommitResult& each : all.history) {
        EXPECT_EQ(each.steps.size(), each.commit == slow ? 1U : 0U);
        EXPECT_EQ(each.errors.empty(), each.subject != "break the suite");
    }
    EXPECT_EQ(all.history[2].steps.at(0).change.verdict, Speed::Slower);
    EXPECT_GT(resultOf("flat/sphere").drift.value().ratio.median, 2);
    EXPECT_FALSE(resultOf("bands/sphere").drift);
    for (const std::string range : {"HEAD", "HEAD..HEAD~1", "absent..HEAD"})
        EXPECT_EQ(toonbench("history --range " + range).status, 2) << range;
}

TEST_F(GpuGit, ShardsOfAnotherCommitAreNotJoined) {
    commit("first");
    toonbench("check --shard 1/2 --out reports/1");
    commit("second");
    toonbench("check --shard 2/2 --out reports/2");
    EXPECT_THAT(toonbench("report reports/1 reports/2").err, HasSubstr("they differ in the commit"));
}

TEST_F(GpuGit, WithNoSuiteNamedTheBuiltInOneNeverStandsInForTheProjects) {
    fs::remove("suite.toml");
    const ProcessResult none = toonbench("check");
    EXPECT_EQ(none.status, 2);
    EXPECT_THAT(none.err, HasSubstr("Name the suite file"));
    toonbench("init shaders");
    write("shaders/toon.frag", "garbage");
    const ProcessResult only = toonbench("check");
    EXPECT_EQ(only.status, 1);
    EXPECT_THAT(only.out, testing::StartsWith("suite: shaders/suite.toml\n"));
    EXPECT_THAT(read("reports/latest/summary.md"), HasSubstr("shaders/suite.toml"));
    toonbench("init more");
    EXPECT_THAT(toonbench("check").err, HasSubstr("several suites a folder down: more/suite.toml, shaders/suite.toml"));
    fs::remove_all(".git");
    EXPECT_THAT(toonbench("check --filter floor/cube").out, testing::StartsWith("suite: builtin\n"));
}

} // namespace
} // namespace toon
