#include "support/drawing.h"

namespace toon {
namespace {

using GpuGlsl = Drawing;
const Pixel red{255, 0, 0, 255};
const std::string paintsRed = "out vec4 c;\nvoid main() { c = RED; }\n";

TEST_F(GpuGlsl, TakesAnyVersionAndTheOldSpellings) {
    EXPECT_EQ(
        centre("// é\n#version 300 es\nprecision mediump float;\n" + paintsRed, "defines.RED = 'vec4(1, 0, 0, 1)'"),
        red);
    EXPECT_EQ(centre("\xEF\xBB\xBF#version 330 core\r\n#define RED \\\r\n vec4(1, 0, 0, 1)\r\n" + paintsRed), red);
    EXPECT_EQ(centre("#version 120\nvarying vec2 uv;\nvoid main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }"), red);
}

TEST_F(GpuGlsl, ErrorsPointAtTheUsersLineThroughIncludes) {
    write("lib/tone.glsl", "/* two\n lines */\n#line 900\nfloat tone() { return missing; }\n");
    EXPECT_THAT(faultOf("\n#include \"tone.glsl\"\n" + paintsRed, "include = ['lib']"),
                testing::StartsWith("lib/tone.glsl:4: "));
    EXPECT_THAT(faultOf("#define TWO \\\n 2\n" + paintsRed), testing::StartsWith("a.frag:4: "));
    EXPECT_EQ(faultOf("out vec4 c;\nin vec3 worldnormal, unused;\nvoid main() { c = worldnormal.xyzz; }"),
              "a.frag:3: the vertex shader has no output 'worldnormal'; did you mean 'worldNormal'?");
    EXPECT_EQ(faultOf("#include <lib/tones.glsl>"),
              "a.frag:1: cannot find the include 'lib/tones.glsl'; did you mean 'lib/tone.glsl'?");
}

TEST_F(GpuGlsl, IncludesFollowGuardsConditionsAndLimits) {
    write("b.glsl", "\n#include \"c.glsl\"");
    write("c.glsl", "#include \"b.glsl\"");
    EXPECT_EQ(faultOf("#include \"b.glsl\""), "c.glsl:1: include cycle: b.glsl -> c.glsl -> b.glsl");
    write("b.glsl", "#ifndef B\n#define B\n#include \"c.glsl\"\nconst vec4 RED = vec4(1, 0, 0, 1);\n#endif");
    EXPECT_EQ(centre("#include \"b.glsl\"\n#if 0\n#include \"absent\"\n#endif\n// #include \"absent\"\n" + paintsRed),
              red);
    for (int i = 0; i < 40; ++i)
        write(fmt::format("{}.glsl", i), fmt::format("#include \"{0}.glsl\"\n#include \"{0}.glsl\"", i + 1));
    EXPECT_EQ(faultOf("#include \"0.glsl\""), "31.glsl:1: includes are nested deeper than the limit of 32");
    EXPECT_THAT(faultOf("#include \"12.glsl\""), HasSubstr("passes the limit of 200,000 lines"));
}

TEST_F(GpuGlsl, DeclarationsCountOnlyAsThePreprocessorLeavesThem) {
    EXPECT_EQ(centre("#if 0\nout vec4 c;\n#endif\nvoid main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }"), red);
    EXPECT_EQ(centre("#define INPUT(name) uniform vec4 name;\nINPUT(RED)\n" + paintsRed, "uniforms.RED = '#F00'"), red);
    write("a.vert",
          "in vec3 position;\n#ifdef TINTED\nout vec4 RED;\n#endif\nvoid main() { gl_Position = vec4(position, 1); }");
    EXPECT_EQ(faultOf("in vec4 RED;\n" + paintsRed, "vertex = 'a.vert'"),
              "a.frag:3: the vertex shader has no output 'RED'");
}

TEST(DriverLogs, AreReadInEachVendorsForm) {
    const Source source = splitSource("a\nb", {"x.frag", 7});
    for (const char* log : {"0:2(5): bad", "0(2) : bad", "ERROR: 0:2: bad", "0:1(1): warning: odd\n0:2(5): bad"})
        EXPECT_EQ(toText(locateErrors(log, source, {})), "x.frag:8: bad");
}

using GpuPrecision = Project;

TEST_F(GpuPrecision, ForcedMediumpShowsAPhonesFault) {
    write("suite.toml", "size = [32, 32]\nmeshes = ['sphere']\n[variants.a]\nfragment = 'a.frag'\nuniforms.d = 0.9999");
    write("a.frag", "precision highp float;\nuniform float d;\nuniform mat4 modelMatrix;\nout vec4 c;\n"
                    "void main() { c = vec4(vec3(floor(d * 3.0) / 3.0), modelMatrix[3][3]); }");
    ASSERT_EQ(toonbench("accept").status, 0);
    EXPECT_EQ(toonbench("check --api gles --device llvmpipe").status, 0);
    EXPECT_EQ(toonbench("check --api gles --device llvmpipe --mediump").status, 1);
    EXPECT_THAT(resultOf("a/sphere").message, HasSubstr("#AAAAAA became #FFFFFF"));
    EXPECT_EQ(toonbench("check --mediump").status, 2);
}

} // namespace
} // namespace toon
