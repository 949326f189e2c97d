#include "base/text.h"
#include "suite/selection.h"
#include "suite/shards.h"
#include "support/project.h"

#include <numeric>
#include <set>

namespace toon {
namespace {

class SuiteFile : public Project {
protected:
    SuiteFile() { write("toon.frag", ""); }

    static Suite parse(const std::string& text) {
        write("suite.toml", text);
        return loadSuite("suite.toml");
    }
    /// The keys start on line 3.
    static std::string faultOf(const std::string& keys) {
        return errorOf([&] { parse("[variants.a]\nfragment = 'toon.frag'\n" + keys); });
    }
    static std::vector<std::string> idsOf(const std::vector<Case>& cases) {
        std::vector<std::string> ids;
        std::ranges::transform(cases, std::back_inserter(ids), &Case::id);
        return ids;
    }
};

TEST_F(SuiteFile, NeedsOnlyASource) {
    const Suite suite = parse("[variants.a]\nfragment = 'toon.frag'");
    EXPECT_THAT(idsOf(suite.cases), testing::ElementsAre("a/sphere", "a/torus", "a/knot", "a/cube", "a/teapot"));
    EXPECT_EQ(suite.references, fs::current_path() / "references");
    EXPECT_EQ(suite.cases[0].variant->scene.size, glm::ivec2(512));
}

TEST_F(SuiteFile, LaysVariantsOverWhatTheyExtendAndOverTheSuite) {
    const Suite suite = parse(R"(meshes = ["cube"]
camera = { fov = 30, position = [0, 0, 9] }
tolerance.channel = 5
[variants.b]
extends = "a"
camera.fov = 60
uniforms.y = 3
[variants.a]
fragment = "toon.frag"
tolerance.shift = 1
uniforms = { x = 1, y = 2 })");
    const Variant& b = *suite.cases[0].variant;
    EXPECT_EQ(b.scene.camera.fov, 60);
    EXPECT_EQ(b.scene.camera.position.z, 9);
    EXPECT_EQ(b.tolerance.describe(), "channel 5, shift 1 px");
    EXPECT_EQ(b.passes[0].uniforms.at("x").numbers[0], 1);
    EXPECT_EQ(b.passes[0].uniforms.at("y").numbers[0], 3);
}

TEST_F(SuiteFile, SweepsEveryCombinationAndPose) {
    const Suite suite = parse(R"(meshes = ["cube"]
poses.front = {}
poses.side = { camera.position = [3, 0, 0] }
[variants.a]
fragment = "toon.frag"
sweep = { uniforms.n = [2, 2.5], defines.D = [1.0], size = [[8, 4]], samples = [4] })");
    ASSERT_EQ(suite.cases.size(), 4U);
    EXPECT_EQ(suite.cases[3].id, "a@pose=side,n=2.5,D=1,size=8x4,samples=4/cube");
    const Variant& last = *suite.cases[3].variant;
    EXPECT_EQ(last.scene.camera.position.x, 3);
    EXPECT_EQ(last.scene.samples, 4);
    EXPECT_EQ(last.passes[0].uniforms.at("n").numbers[0], 2.5);
    EXPECT_EQ(last.passes[0].defines.at("D").value, "1.0");
}

TEST_F(SuiteFile, ReadsTheSameWithBomCrlfAndOtherScripts) {
    write("着色/卡通.frag", "");
    const Suite suite = parse(
        "\xEF\xBB\xBFmeshes = ['cube']\r\n[variants.'卡通']\r\ndialect = 'GLSL'\r\nfragment = '着色\\卡通.frag'\r\n");
    EXPECT_EQ(suite.cases.at(0).id, "卡通/cube");
    EXPECT_EQ(errorOf([] {
                  parse({"\xFF\xFEs\0", 4});
              }),
              "suite.toml:1: this is UTF-16 or binary data; save the file as UTF-8");
}

TEST_F(SuiteFile, NamesTheLineTheCauseAndTheNearMatch) {
    write("a/spot.obj", "");
    write("b/Spot.obj", "");
    const std::vector<std::pair<std::string, std::string>> faults{
        {"unifroms = {}", "3: unknown key 'unifroms'; did you mean 'uniforms'?"},
        {"\ncamera.fov = 'wide'", "4: 'fov' must be a number"},
        {"size = [512]", "3: 'size' must be [width, height]"},
        {"size = [99999, 1]", "3: 'size' must be from 1 to 16384"},
        {"light.direction = [nan, 0, 1]", "3: 'direction' must be a finite number"},
        {"light.direction = [0, 0, 0]", "3: 'direction' must be a vector that is not zero"},
        {"vertex = 'tone.frag'", "3: 'tone.frag' does not exist; did you mean 'toon.frag'?"},
        {"dialect = 'three'",
         "3: 'dialect' cannot be 'three': it is one of glsl, threejs, cocos; did you mean 'threejs'?"},
        {"meshes = ['spere']", "3: 'spere' is neither a file nor a standard mesh (sphere, torus, knot, cube, teapot, "
                               "dense, figure); did you mean 'sphere'?"},
        {"meshes = ['a/spot.obj',\n'b/Spot.obj']", "4: two cases have the id 'a/Spot', this and the one from line 3; "
                                                   "name one with { mesh = \"...\", name = \"...\" }"},
        {"uniforms.r = { fiel = 'x.png' }", "3: unknown key 'fiel'; did you mean 'file'?"},
        {"uniforms.c = '#12345'", "3: 'c' must be numbers, a colour such as \"#RRGGBB\", or an image file"},
        {"extends = 'a'", "3: `extends` leads in a circle"},
        {"outputs = ['frme']", "1: there is no target 'frme'; did you mean 'frame'?"},
        {"targets.t = {}\noutputs = ['t']", "1: no pass writes to \"frame\""},
        {"defines.A = \"1\\n#include <x>\"",
         "3: 'A' must be a number, true, false, one line of text, or { material = \"KEY\" }"}};
    for (const auto& [keys, message] : faults)
        EXPECT_EQ(faultOf(keys), "suite.toml:" + message);
    EXPECT_THAT(faultOf("size = ["), testing::StartsWith("suite.toml:3: "));
}

TEST_F(SuiteFile, RefusesNamesThatLeadOutOfAFolder) {
    for (const std::string name : {"../x", "/tmp/x", "..", "a\\b", ""}) {
        EXPECT_THAT(errorOf([&] { parse("[variants.'" + name + "']\nfragment = 'toon.frag'"); }),
                    HasSubstr("becomes a file name"));
        EXPECT_THAT(faultOf("meshes = [{ mesh = 'cube', name = '" + name + "' }]"), HasSubstr("becomes a file name"));
    }
    EXPECT_THAT(faultOf("poses.'../x' = {}"), HasSubstr("becomes a file name"));
}

TEST_F(SuiteFile, RefusesWhatIsPastItsLimits) {
    std::string sweeps;
    for (int i = 0; i < 30; ++i)
        sweeps += fmt::format("sweep.defines.D{} = [1, 2, 3, 4]\n", i);
    EXPECT_EQ(faultOf(sweeps), "suite.toml:1: with this variant the suite passes the limit of 50,000 cases");
    EXPECT_THAT(faultOf(join(std::vector<std::string>(100'000, "a"), ".") + " = 1"), HasSubstr("nested deeper"));
}

TEST(Selection, ShardsCoverEveryCaseOnceAndWeighAboutTheSame) {
    for (const auto& cases : {builtInSuite().cases, filterCases(builtInSuite().cases, {"*/sphere"})}) {
        for (const int count : {2, 3, 5}) {
            std::multiset<std::size_t> seen;
            std::vector<double> weights;
            for (int index = 1; index <= count; ++index) {
                double& weight = weights.emplace_back();
                for (const Case& each : shardCases(cases, {index, count}, false).cases) {
                    seen.insert(each.index);
                    weight += weightOf(each);
                }
            }
            EXPECT_EQ(seen.size(), cases.size());
            EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), cases.size());
            EXPECT_LE(std::ranges::max(weights), 1.1 * std::reduce(weights.begin(), weights.end()) / count);
        }
    }
}

TEST(Selection, ShardsCutNoRankingOfAStudy) {
    const Suite study = loadSuite(sourceDir / "shaders/quantizers.toml");
    std::map<std::string, int> shardOfPoint;
    for (int index = 1; index <= 3; ++index) {
        const Split split = shardCases(study.cases, {index, 3}, true);
        EXPECT_FALSE(split.cases.empty());
        for (const Case& each : split.cases)
            EXPECT_EQ(shardOfPoint.try_emplace(each.variant->point.at(0).second, index).first->second, index);
    }
}

TEST(Selection, FiltersTakeGlobsAndVariants) {
    const std::vector<Case>& all = builtInSuite().cases;
    EXPECT_EQ(filterCases(all, {"floor"}).size(), 6U);
    EXPECT_EQ(filterCases(all, {"floor-f*/cube", "gooch/knot"}).size(), 2U);
}

} // namespace
} // namespace toon
