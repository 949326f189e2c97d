#include "support/drawing.h"

namespace toon {
namespace {

class GpuThreeJs : public Drawing {
protected:
    GpuThreeJs() {
        write("three/src/renderers/shaders/ShaderChunk/lamps.glsl.js",
              "export default /* glsl */`\nstruct Lamp { vec3 direction; vec3 color; };\n"
              "uniform Lamp directionalLights[ NUM_DIR_LIGHTS ];\n`;\n");
        write("a.vert", "varying vec3 n;\nvoid main() { n = normalMatrix * normal;\n"
                        "gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }");
    }
    const std::string keys = "dialect = 'threejs'\nvertex = 'a.vert'\ninclude = ['three']\n";
};

TEST_F(GpuThreeJs, GivesTheLightInViewSpace) {
    const std::string fragment = "#include <lamps>\nvarying vec3 n;\n"
                                 "void main() { gl_FragColor = vec4(directionalLights[0].direction.z * "
                                 "directionalLights[0].color.rg, step(0.99, normalize(n).z), 1.0); }";
    EXPECT_EQ(
        centre(fragment, keys + "camera.position = [3, 0, 0]\nlight = { direction = [1, 0, 0], color = [1, 0.2, 0] }"),
        (Pixel{255, 51, 255, 255}));
}

TEST_F(GpuThreeJs, TakesGlsl3AndEncodesSrgbOnlyWhenAsked) {
    EXPECT_EQ(centre("out vec4 c;\nvoid main() { c = vec4(0.2, 0.2, 0.2, 1.0); }", keys)[0], 51);
    EXPECT_EQ(centre("void main() { gl_FragColor = linearToOutputTexel(vec4(0.2, 0.2, 0.2, 1.0)); }", keys)[0], 124);
}

TEST_F(GpuThreeJs, AShaderPassFillsTheFrameAndTargetsStayLinear) {
    write("a.frag", "void main() { gl_FragColor = linearToOutputTexel(vec4(0.2, 0.2, 0.2, 1.0)); }");
    write("b.frag",
          "uniform sampler2D t;\nvoid main() { gl_FragColor = linearToOutputTexel(texture2D(t, vec2(0.5))); }");
    const Image image = draw(variant(
        keys + "camera.position = [3, 0, 0]\ntargets.t = {}\nuniforms.t.target = 't'\n"
               "passes = [{ fragment = 'a.frag', outputs = ['t'] }, { fragment = 'b.frag', draw = 'fullscreen' }]"));
    EXPECT_EQ(image, Image(32, 32, {124, 124, 124, 255}));
}

TEST_F(GpuThreeJs, KnowsARawMaterialByItsOwnDeclarations) {
    write("a.vert",
          "precision highp float;\nattribute vec3 position;\nuniform mat4 modelViewMatrix, projectionMatrix;\n"
          "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }");
    EXPECT_EQ(
        centre("#extension GL_OES_standard_derivatives : enable\nprecision highp float;\nuniform vec3 cameraPosition;\n"
               "void main() { gl_FragColor = vec4(cameraPosition / 15.0, 1.0); }",
               keys),
        (Pixel{0, 0, 51, 255}));
}

TEST_F(GpuThreeJs, UnrollsLoops) {
    EXPECT_EQ(centre("void main() {\nvec3 v = vec3(0.0);\n#pragma unroll_loop_start\nfor ( int i = 0; i < 3; i ++ ) {\n"
                     "#if UNROLLED_LOOP_INDEX != NUM_DIR_LIGHTS\nv[ i ] = 1.0;\n#endif\n}\n#pragma unroll_loop_end\n"
                     "gl_FragColor = vec4(v, 1.0); }",
                     keys),
              (Pixel{255, 0, 255, 255}));
}

TEST_F(GpuThreeJs, NamesMissingChunksAndUnsupportedInputs) {
    EXPECT_EQ(faultOf("\n#include <lamp>", keys), "a.frag:2: cannot find the include 'lamp'; did you mean 'lamps'?");
    EXPECT_EQ(faultOf("#include <common>", "dialect = 'threejs'"),
              "a.frag:1: cannot find the include 'common'; set `include` to the folder of the three package");
    EXPECT_THAT(faultOf("DirectionalLightShadow s;", keys), HasSubstr("needs a shadow map; set `light.shadow"));
    EXPECT_THAT(faultOf("float Lamp;\n#include <lamps>", keys),
                testing::StartsWith("three/src/renderers/shaders/ShaderChunk/lamps.glsl.js:"));
}

TEST_F(GpuThreeJs, FollowsWebGlsRulesOnDesktopOpenGl) {
    EXPECT_EQ(
        centre("float sum;\nvoid main() { vec3 packed; packed += 0.2; gl_FragColor = vec4(packed + sum, 1.0); }", keys),
        (Pixel{51, 51, 51, 255}));
    EXPECT_THAT(faultOf("void main() {\ngl_FragColor = vec4(0.5 * 2); }", keys), testing::StartsWith("a.frag:2: "));
    const std::string facing = "varying vec3 n;\nvoid main() { gl_FragColor = vec4(step(0.0, n.z)); }";
    EXPECT_EQ(centre(facing, keys + "model.scale = [-1, 1, 1]")[0], 255);
}

TEST_F(GpuThreeJs, FillsInTimeAndResolutionAndKeepsTheUsersDefines) {
    const std::string fragment =
        "uniform float time; uniform vec2 resolution;\n"
        "void main() { gl_FragColor = vec4(time, resolution.x / 255.0, float(NUM_POINT_LIGHTS) / 255.0, 1.0); }";
    EXPECT_EQ(centre(fragment, keys + "time = 0.2\ndefines.NUM_POINT_LIGHTS = 3"), (Pixel{51, 32, 3, 255}));
    EXPECT_EQ(centre(fragment, keys + "uniforms = { time = 1, resolution = [7, 7] }\nlights = [{ type = 'point' }]"),
              (Pixel{255, 7, 1, 255}));
}

TEST_F(GpuThreeJs, FollowsTheVersionOfThePackage) {
    const std::string fragment = "#include <lamps>\nvoid main() { gl_FragColor = linearToOutputTexel(vec4(0.2 * "
                                 "directionalLights[0].color, 1.0)); }";
    for (const auto& [revision, red] : {std::pair(128, 51), {151, 160}, {154, 208}, {170, 124}}) {
        write("three/src/constants.js", fmt::format("export const REVISION = '{}';", revision));
        EXPECT_EQ(centre(fragment, keys)[0], red) << revision;
    }
}

TEST_F(GpuThreeJs, FeedsInstancesAndAttributes) {
    write("a.vert", "attribute float gain; varying vec3 c;\nvoid main() { c = instanceColor * gain;\n"
                    "gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0); }");
    write("a.frag", "varying vec3 c; void main() { gl_FragColor = vec4(c, 1.0); }");
    const std::string all =
        keys + "fragment = 'a.frag'\nmeshes = [{ mesh = 'sphere', scale = 0.3, instances = "
               "[{ translate = [-0.7, 0, 0], color = '#F00' }, { translate = [0.7, 0, 0], color = '#0F0' }] }]\n";
    const Image image = draw(variant(all + "attributes.gain = 0.2"));
    EXPECT_EQ(image.at(7, 16), (Pixel{51, 0, 0, 255}));
    EXPECT_EQ(image.at(25, 16), (Pixel{0, 51, 0, 255}));
    EXPECT_THAT(errorOf([&] { draw(variant(all)); }),
                testing::StartsWith("a.vert:1: nothing feeds the vertex input 'gain'"));
}

TEST_F(GpuThreeJs, ReadsShadersFromScriptsAndPagesWithTheirRealLines) {
    const auto drawn = [&](const std::string& path) {
        return draw(variant(keys + "fragment = '" + path + "'")).at(16, 16)[0];
    };
    write("Toon.ts",
          "const LEVEL: number = 0.2; // `not this`\nconst head = 'void main() {';\n"
          "export const toon = { fragmentShader: /* glsl */ `${head}\n gl_FragColor = vec4(${LEVEL}); }`,\n"
          "joined: ['void main() {', 'gl_FragColor = vec4(0.4); }'].join('\\n'),\n"
          "broken: `void main() {\n\n oops; }`,\nopen: `void main() {\n gl_FragColor = vec4(${options.level}); }` };");
    EXPECT_EQ(drawn("Toon.ts#fragmentShader"), 51);
    EXPECT_EQ(drawn("Toon.ts#joined"), 102);
    EXPECT_THAT(errorOf([&] { drawn("Toon.ts#broken"); }), testing::StartsWith("Toon.ts:8: "));
    EXPECT_THAT(errorOf([&] { drawn("Toon.ts#open"); }),
                testing::AllOf(testing::StartsWith("Toon.ts:10: "), HasSubstr("cannot be resolved")));
    write("page.html", "<!-- <script id='fs'>no</script> -->\n<SCRIPT type='x-shader/x-fragment' id=\"fs\">\nvoid "
                       "main() { gl_FragColor = vec4(0.6); }</SCRIPT>");
    EXPECT_EQ(drawn("page.html#fs"), 153);
    EXPECT_THAT(errorOf([&] { drawn("page.html#vs"); }), HasSubstr("can stand fs"));
}

} // namespace
} // namespace toon
