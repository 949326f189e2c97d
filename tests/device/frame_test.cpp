#include "image/codec.h"
#include "report/narration.h"
#include "support/drawing.h"

namespace toon {
namespace {

using GpuUniforms = Drawing;
using GpuPasses = Drawing;
const Pixel white{255, 255, 255, 255};

std::string shader(const std::string& declarations, const std::string& colour) {
    return declarations + "\nout vec4 c;\nvoid main() { c = " + colour + "; }";
}

TEST_F(GpuUniforms, TakeTheirTypesFromTheProgram) {
    const std::string declarations = R"(uniform int i; uniform uvec2 u; uniform bvec2 b; uniform mat2x3 m;
uniform float list[3]; uniform vec3 colours[2]; uniform vec3 decoded; uniform float own = 7.0;
struct Lamp { vec3 color; float power; }; uniform Lamp lamps[2];
layout(std140) uniform Block { float first; vec2 pairs[2]; layout(row_major) mat2 turn; } block;)";
    const std::string test =
        "vec4(i == -2 && u.y == 4000000000u && b == bvec2(true, false) && m[1].x == 4.0 && own == 7.0, "
        "list[1] == 2.0 && colours[1].b == 1.0 && lamps[1].power == 5.0 && abs(decoded.r - 0.2159) < 1e-3, "
        "block.first == 1.0 && block.pairs[1].y == 5.0 && block.turn[1].x == 8.0, 1)";
    EXPECT_EQ(centre(shader(declarations, test), R"([variants.v.uniforms]
i = -2
u = [1, 4000000000]
b = [true, false]
m = [[1, 2, 3], [4, 5, 6]]
list = [1, 2, 3]
colours = ["#F00", "#0000FF"]
decoded = { srgb = "#808080" }
lamps = [{ color = "#FFF", power = 1 }, { color = [1, 1, 1], power = 5 }]
first = 1
pairs = [[2, 3], [4, 5]]
turn = [6, 7, 8, 9])"),
              white);
}

TEST_F(GpuUniforms, OneCasesValueNeverLeaksIntoAnother) {
    const std::string fragment = shader("uniform float k = 0.2;", "vec4(k)");
    EXPECT_EQ(centre(fragment, "uniforms.k = 1"), white);
    EXPECT_EQ(centre(fragment)[0], 51);
}

TEST_F(GpuUniforms, ThatAreMissingOrWrongAreErrors) {
    const std::string fragment = shader("uniform vec3 tint;\nuniform float unused;", "vec4(tint, 1)");
    EXPECT_EQ(faultOf(fragment), "a.frag:1: the vec3 'tint' has no value; give it one under `uniforms` in the suite");
    EXPECT_EQ(faultOf(fragment, "uniforms.tnit = 1"),
              "suite.toml:5: the shader declares no uniform 'tnit'; did you mean 'tint'?");
    EXPECT_EQ(faultOf(fragment, "uniforms.tint = [1, 1]"),
              "suite.toml:5: 'tint' has the type vec3, which takes 3 numbers, not 2 numbers");
    EXPECT_EQ(faultOf(fragment, "uniforms = { tint = '#FFF', unused = 1 }"), "no error");
    EXPECT_EQ(faultOf(shader("uniform int n;", "vec4(n)"), "uniforms.n = 2.5"),
              "suite.toml:5: 'n' has the type int, which cannot hold 2.5");
    EXPECT_EQ(faultOf(shader("uniform sampler2D map;", "texture(map, vec2(0))")),
              "a.frag:1: the sampler2D 'map' has no value; give it one under `uniforms` in the suite");
}

TEST_F(GpuUniforms, TexturesStandUprightInTheirColourSpace) {
    Image image(1, 2, {0, 0, 0, 255});
    image.at(0, 0) = {128, 128, 128, 255};
    write("a.png", encodePng(image));
    write("b.png", encodePng(Image(1, 1, white)));
    const std::string top = shader("uniform sampler2D map;", "texture(map, vec2(0.5, 1.0))");
    EXPECT_EQ(centre(top, "uniforms.map = 'a.png'")[0], 128);
    EXPECT_EQ(centre(top, "uniforms.map = { file = 'a.png', space = 'srgb' }")[0], 55);
    EXPECT_EQ(centre(shader("uniform samplerCube sky;", "texture(sky, vec3(1))"), "uniforms.sky = 'b.png'"), white);
    EXPECT_EQ(centre(shader("uniform usampler2DArray layers;", "vec4(texture(layers, vec3(0, 0, 1))) / 255.0"),
                     "uniforms.layers.files = ['b.png', 'b.png']"),
              white);
}

TEST_F(GpuUniforms, EachPartOfAMeshGetsItsOwnBaseColour) {
    write("green.png", encodePng(Image(1, 1, {0, 255, 0, 255})));
    write("two.mtl", "newmtl a\nmap_Kd green.png\nnewmtl b\nKd 1 0 0\n");
    write("two.obj", "mtllib two.mtl\nv -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv 1 1 0\nv 0 1 0\nv -1 1 0\nusemtl a\nf 1 2 5 "
                     "6\nusemtl b\nf 2 3 4 5\n");
    write("a.frag", shader("uniform sampler2D map;\nin vec2 uv;", "texture(map, uv)"));
    const std::string keys = "fragment = 'a.frag'\nuniforms.map.mesh = 'baseColor'";
    const Image image = draw(variant(keys, "two.obj"));
    EXPECT_EQ(image.at(12, 16), (Pixel{0, 255, 0, 255}));
    EXPECT_EQ(image.at(20, 16), (Pixel{255, 0, 0, 255}));
    EXPECT_THAT(errorOf([&] { draw(variant(keys)); }), HasSubstr("the mesh has no base colour for 'map'"));
}

TEST_F(GpuPasses, PingPongThroughAFloatTargetAndBlend) {
    write("seed.frag", shader("", "vec4(1000)"));
    write("add.frag", shader("uniform sampler2D sum;\nuniform int passStep, passIndex;",
                             "texture(sum, vec2(0.5)) + float(passStep + 10 * passIndex)"));
    write("show.frag", shader("uniform sampler2D sum;", "vec4((texture(sum, vec2(0.5)).r - 1000.0) / 255.0, 0, 0, 1)"));
    const Case source = variant(R"(draw = "fullscreen"
background = [0.2, 0.2, 0]
targets.sum = { format = "r32f", size = [2, 2] }
uniforms.sum = { target = "sum" }
passes = [{ fragment = "seed.frag", outputs = ["sum"] }, { fragment = "add.frag", outputs = ["sum"], repeat = 3 },
          { fragment = "show.frag", blend = "add" }])");
    EXPECT_EQ(draw(source).at(0, 0), (Pixel{51 + 7 + 30, 51, 0, 255}));
    const auto frame = load(source);
    frame->draw();
    EXPECT_EQ(frame->render().image, draw(source));
    EXPECT_THAT(frame->countShadedPixels(), testing::ElementsAre(4, 12, 1024));
}

TEST_F(GpuPasses, CopiesBetweenRepeatsLieOutsideTheSpans) {
    write("a.frag", shader("uniform sampler2D t;", "texture(t, vec2(0.5)) * 0.5"));
    write("white.frag", shader("", "vec4(1)"));
    const auto frame = load(variant(
        "passes = [{ fragment = 'white.frag' }, { fragment = 'a.frag', uniforms.t.target = 'frame', repeat = 2 }]"));
    struct Meter : gl::PassMeter {
        void begin() override { log += '('; }
        void end() override { log += ')'; }
        std::string log;
    };
    static Meter meter;
    static const auto blit = glBlitFramebuffer;
    glad_glBlitFramebuffer = [](auto... arguments) {
        meter.log += "copy";
        blit(arguments...);
    };
    frame->draw(&meter);
    glad_glBlitFramebuffer = blit;
    EXPECT_EQ(meter.log, "()copy()copy()");
    EXPECT_THAT(frame->spanSteps(), testing::ElementsAre(0, 1, 1));
    EXPECT_NEAR(frame->render().image.at(16, 16)[0], 64, 1);
}

TEST_F(GpuPasses, EachDrawOfAPassHasItsOwnProgramStencilMaskAndBias) {
    write("a.frag", shader("", "vec4(1, 0, 0, 1)"));
    plan::FramePlan plan = planner.plan(variant("fragment = 'a.frag'\nmodel.scale = 0.4"));
    write("a.frag", shader("", "vec4(0, 1, 1, 1)"));
    plan::Draw cover = planner.plan(variant("fragment = 'a.frag'")).passes[0].draws[0];
    plan::Pass& pass = plan.passes[0];
    plan.targets[pass.depth.value()].format = Format::DepthStencil;
    const Stencil mark{.reference = 1, .onPass = Stencil::Action::Replace};
    const Stencil unmarked{.test = DepthTest::NotEqual, .reference = 1};
    pass.draws[0].state.stencil = {mark, mark};
    cover.state.stencil = {unmarked, unmarked};
    cover.state.colourMask = {true, true, false, true};
    pass.draws.push_back(cover);
    // Only the bias gets this past its own depths.
    cover.state = {.depthTest = DepthTest::Less, .colourMask = {false, false, true, false}, .depthBias = {0, -8}};
    const auto pixels = [&] {
        const Image image = inspect(device, plan).image;
        return std::pair(image.at(16, 16), image.at(5, 16));
    };
    EXPECT_EQ(pixels(), std::pair(Pixel{255, 0, 0, 255}, Pixel{0, 255, 0, 255}));
    pass.draws.push_back(cover);
    EXPECT_EQ(pixels().second, (Pixel{0, 255, 255, 255}));
}

TEST_F(GpuPasses, ReadingATargetBeforeItIsWrittenIsAnError) {
    EXPECT_EQ(faultOf(shader("uniform sampler2D t;", "texture(t, vec2(0))"), "targets.t = {}\nuniforms.t.target = 't'"),
              "suite.toml:6: pass 'shade' reads 't' before any pass has written it");
}

TEST_F(GpuPasses, NanAndInfinityAreFoundWhateverThePassDoesWithThem) {
    write("white.frag", shader("", "vec4(1)"));
    const auto faultWith = [&](const std::string& value, const std::string& keys) {
        write("a.frag", shader("uniform float zero;",
                               "vec4(ivec2(gl_FragCoord.xy) == ivec2(15, 19) ? " + value + " : 1.0, 1, 1, 1)"));
        Results results{
            .cases = {
                {.picture = {.badValues =
                                 inspected(variant("fragment = 'a.frag'\nuniforms.zero = 0\n" + keys)).badValues}}}};
        narrate(results);
        return results.cases[0].message;
    };
    const std::string where = ", first at (15, 12), within (15, 12) to (15, 12)";
    EXPECT_EQ(faultWith("1.0 / zero", ""), "infinity in 1 pixel of the frame" + where);
    EXPECT_EQ(faultWith("sqrt(zero - 1.0)", ""), "NaN in 1 pixel of the frame" + where);
    EXPECT_EQ(faultWith("1e30", "samples = 4"), "");
    for (const char* keys :
         {"samples = 4", "blend = 'alpha'",
          "targets.t = {}\npasses = [{ name = 'shade', outputs = ['t'] }, { fragment = 'white.frag' }]"})
        EXPECT_EQ(faultWith("sqrt(zero - 1.0)", keys), "NaN in 1 pixel of pass 'shade'" + where) << keys;
}

TEST_F(GpuPasses, TheCheckedFrameIsTheTimedFrame) {
    for (const Case& source : builtInSuite().cases) {
        if (source.mesh->name != "teapot")
            continue;
        const Image drawn = load(source)->render().image;
        EXPECT_LE(compareImages(drawn, draw(source)).figures.largestDifference, 1) << source.id;
    }
}

} // namespace
} // namespace toon
