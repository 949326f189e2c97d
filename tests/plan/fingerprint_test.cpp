#include "base/text.h"
#include "image/codec.h"
#include "plan/planner.h"
#include "support/project.h"

namespace toon {
namespace {

class Fingerprints : public Project {
protected:
    Fingerprints() {
        write("a/suite.toml", R"(size = [32, 32]
meshes = ["part.obj"]
[variants.toon]
fragment = "toon.frag"
uniforms = { gain = 2, map = "map.png", unread = 1 }
defines.FAST = 0
)");
        write("a/toon.frag", R"(#include "lib.glsl"
in vec3 worldNormal;
uniform vec3 lightDirection;
uniform float gain, unread;
uniform sampler2D map;
out vec4 c;
void main() {
#if FAST
    c = vec4(1.0);
#else
    c = texture(map, vec2(tone(dot(worldNormal, lightDirection)))) * gain - -1.0;
#endif
}
)");
        write("a/lib.glsl", "float tone(float d) { return d * 0.5; }\n");
        write("a/part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        write("a/map.png", encodePng(Image(2, 2, {1, 2, 3, 4})));
        original = now();
    }

    static Digest now(const fs::path& suite = "a/suite.toml", GlslTarget target = {}) {
        return plan::Planner(target).survey(loadSuite(suite).cases.front()).fingerprint.value();
    }

    bool moves(const fs::path& file, std::string_view from, std::string_view to) {
        const std::string before = read("a" / file);
        edit("a" / file, from, to);
        const bool hasMoved = now() != original;
        write("a" / file, before);
        return hasMoved;
    }

    Digest original;
};

TEST_F(Fingerprints, IgnoreWhatCannotReachTheGpu) {
    EXPECT_FALSE(moves("toon.frag", "void main() {", "// why\nvoid\tmain( )\n{ /* how\n*/"));
    EXPECT_FALSE(moves("toon.frag", " * gain", "*\ngain"));
    EXPECT_FALSE(moves("toon.frag", "\n", "\r\n"));
    EXPECT_FALSE(moves("toon.frag", "c = vec4(1.0);", "discard; varying texture2D gl_FragColor\n#include \"absent\""));
    EXPECT_FALSE(moves("toon.frag", "out vec4", "#ifdef GL_ES\nprecision lowp float;\n#endif\nout vec4"));
    EXPECT_FALSE(moves("lib.glsl", "float tone", "#define SPARE 1\n#if __VERSION__ < 330\nold\n#endif\nfloat tone"));
    EXPECT_FALSE(moves("part.obj", "f 1", "# a comment\nf 1"));
    EXPECT_FALSE(
        moves("suite.toml", "variants.toon]", "variants.other]\ntolerance.channel = 9\npasses = [{ name = 'x' }]"));
    EXPECT_FALSE(moves("suite.toml", "unread = 1", "unread = 2"));
    EXPECT_FALSE(moves("suite.toml", "size", "light.color = [1, 0, 0]\nsize"));
    write("a/map.png", encodePng(Image(2, 2, {1, 2, 3, 4}), {"other bytes"}));
    fs::rename("a/lib.glsl", "a/tones.glsl");
    edit("a/toon.frag", "lib.glsl", "tones.glsl");
    fs::rename("a", "elsewhere");
    EXPECT_EQ(now("elsewhere/suite.toml"), original);
}

TEST_F(Fingerprints, FollowEverythingThatCan) {
    EXPECT_TRUE(moves("lib.glsl", "0.5", "0.6"));
    EXPECT_TRUE(moves("toon.frag", "- -1.0", "--1.0"));
    EXPECT_TRUE(moves("toon.frag", "out vec4", "#pragma optimize(off)\nout vec4"));
    EXPECT_TRUE(moves("part.obj", "v 1 0 0", "v 1 0.1 0"));
    EXPECT_TRUE(moves("part.obj", "f 1 2 3", "f 1 3 2"));
    for (const auto& [from, to] :
         std::vector<std::pair<std::string, std::string>>{{"gain = 2", "gain = 2.001"},
                                                          {"FAST = 0", "FAST = 1"},
                                                          {"[32, 32]", "[32, 33]"},
                                                          {"\"map.png\"", "{ file = 'map.png', filter = 'nearest' }"},
                                                          {"\"map.png\"", "{ file = 'map.png', wrap = 'repeat' }"},
                                                          {"\"map.png\"", "{ file = 'map.png', space = 'srgb' }"}})
        EXPECT_TRUE(moves("suite.toml", from, to)) << to;
    for (const std::string key :
         {"samples = 4", "background = '#123'", "light.direction = [1, 0, 0]", "camera.fov = 44", "model.scale = 2",
          "fit = false", "cull = 'none'", "depth_test = 'less'", "depth_write = false", "blend = 'add'", "repeat = 2"})
        EXPECT_TRUE(moves("suite.toml", "fragment", key + "\nfragment")) << key;
    EXPECT_NE(now("a/suite.toml", {Api::Gles}), original);
    EXPECT_NE(now("a/suite.toml", {Api::Gles, true}), now("a/suite.toml", {Api::Gles}));
    write("a/map.png", encodePng(Image(2, 2, {1, 2, 3, 5})));
    EXPECT_NE(now(), original);
}

TEST_F(Fingerprints, CoverBothBranchesOfATestThatOnlyTheDeviceCanAnswer) {
    edit("a/toon.frag", "#if FAST", "#ifdef GL_SOME_vendor_extension");
    original = now();
    EXPECT_TRUE(moves("toon.frag", "vec4(1.0)", "vec4(0.5)"));
    EXPECT_FALSE(moves("toon.frag", "vec4(1.0)", "vec4( 1.0 ) /* the same */"));
}

TEST_F(Fingerprints, APlanKnowsItsFilesEvenFromACacheAndWhenItFails) {
    write("a/part.mtl", "newmtl skin\nmap_Kd skin.png\n");
    write("a/skin.png", read("a/map.png"));
    edit("a/part.obj", "f 1", "mtllib part.mtl\nusemtl skin\nf 1");
    const auto filesOf = [](const plan::Facts& facts) {
        std::vector<std::string> names;
        std::ranges::transform(facts.files, std::back_inserter(names), displayPath);
        return names;
    };
    plan::Planner planner;
    const Case source = loadSuite("a/suite.toml").cases.front();
    for (int time = 0; time < 2; ++time)
        EXPECT_THAT(filesOf(planner.survey(source)), testing::ElementsAre("a/lib.glsl", "a/map.png", "a/part.mtl",
                                                                          "a/part.obj", "a/skin.png", "a/toon.frag"));
    write("a/part.obj", "nothing");
    fs::remove("a/lib.glsl");
    const plan::Facts broken = plan::Planner().survey(source);
    EXPECT_FALSE(broken.fingerprint);
    EXPECT_THAT(filesOf(broken), testing::IsSupersetOf({"a/lib.glsl", "a/part.obj", "a/toon.frag"}));
}

TEST(Plans, ARepeatedPassCopiesOutsideItsTimeAndOnlyWhereItMust) {
    const auto copiesOf = [](const Case& source) {
        std::vector<std::size_t> copies;
        for (const plan::Pass& pass : plan::Planner().plan(source).passes)
            copies.push_back(pass.preparation.size());
        return copies;
    };
    const Case flood = builtInCase("outline-flood/cube");
    EXPECT_THAT(copiesOf(flood), testing::ElementsAre(0, 0, 0, 0, 0));
    EXPECT_THAT(copiesOf(flood.with([](Variant& variant) { variant.passes[1].state.blend = Blend(); })),
                testing::ElementsAre(0, 1, 1, 1, 0));
}

} // namespace
} // namespace toon
