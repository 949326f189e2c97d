#include "image/codec.h"
#include "support/drawing.h"

namespace toon {
namespace {

constexpr std::string_view effect = R"(// A shell around a lit body.
CCEffect %{
  techniques:
  - name: opaque
    passes:
    - &base
      vert: vs:vert
      frag: body-fs:frag
      properties: &props
        tint: { value: [0.4, 0.6, 1, 1], target: albedo, linear: true }
        gain: { value: 1, target: params.y }
        grow: { value: 0, target: params.x }
    - <<: *base
      frag: shell-fs:frag
      switch: USE_SHELL
      rasterizerState: { cullMode: front }
      properties:
        <<: *props
        grow: { value: 0.15, target: params.x }
    - <<: *base
      frag: absent:frag
      phase: shadow-caster
  - name: glass
    passes:
    - <<: *base
      blendState:
        targets:
        - { blend: true, blendSrc: one, blendDst: one, blendDstAlpha: one }
}%
CCProgram shared %{
  uniform Constants {
    vec4 albedo;
    vec4 params;
    vec4 neverRead;
  };
}%
CCProgram vs %{
  #include <builtin/uniforms/cc-global>
  #include <cc-local>
  #include <shared>
  layout(location = 0) in vec3 a_position;
  in vec3 a_normal;
  vec4 vert () { return cc_matViewProj * cc_matWorld * vec4(a_position + a_normal * params.x, 1); }
}%
CCProgram body-fs %{
  #include <shared>
  #include <tools/pick>
  #include <shared>
  vec4 frag () {
    vec4 c;
    PICK(c, albedo * params.y);
    return vec4(c.CHANNELS, 1);
  }
}%
CCProgram shell-fs %{
  vec4 frag () { return vec4(1, 1, 0, 1); }
}%)";

class GpuCocos : public Drawing {
protected:
    GpuCocos() {
        write("a.effect", effect);
        write("chunks/tools/pick.chunk", "#pragma define-meta CHANNELS options([rgb, bgr])\n"
                                         "#pragma define PICK(to, value) \\\n#if INVERT \\\nto = 1.0 - value; "
                                         "\\\n#else \\\nto = value; \\\n#endif \\\n#pragma\n"
                                         "float neverCalled () {\n  return undeclared;\n}\n");
    }
    Image render(const std::string& keys = "") {
        return draw(variant("dialect = 'cocos'\neffect = 'a.effect'\ninclude = ['chunks']\n" + keys));
    }
};

TEST_F(GpuCocos, AppliesDefaultsTargetsLinearAndMacros) {
    EXPECT_EQ(render().at(16, 16), (Pixel{102, 153, 255, 255}));
    EXPECT_EQ(render("uniforms.tint = [0.4, 0.6, 1, 1]").at(16, 16), (Pixel{41, 92, 255, 255}));
    EXPECT_EQ(render("uniforms = { tint = '#FF0000', gain = 0.2 }").at(16, 16), (Pixel{51, 0, 0, 255}));
    EXPECT_EQ(render("defines = { INVERT = true, CHANNELS = 'bgr' }").at(16, 16), (Pixel{0, 102, 153, 255}));
}

TEST_F(GpuCocos, DrawsSwitchedPassesAndTechniquesWithTheirState) {
    EXPECT_EQ(render().at(0, 16), (Pixel{0, 0, 0, 255}));
    const Image shelled = render("defines.USE_SHELL = true");
    EXPECT_EQ(shelled.at(0, 16), (Pixel{255, 255, 0, 255}));
    EXPECT_EQ(shelled.at(16, 16), (Pixel{102, 153, 255, 255}));
    EXPECT_EQ(render("technique = 'glass'\nbackground = [0.2, 0, 0]").at(16, 16), (Pixel{153, 153, 255, 255}));
}

TEST_F(GpuCocos, AMaterialSetsEachPassByItself) {
    const Image image =
        render("material = [{ uniforms.tint = '#F00' }, { defines.USE_SHELL = true, uniforms.tint = '#00F' }]");
    EXPECT_EQ(image.at(16, 16), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(image.at(0, 16), (Pixel{255, 255, 0, 255}));
    edit("a.effect", "<<: *props", "albedo: { value: [0, 0, 0, 1] }");
    EXPECT_EQ(render("uniforms.albedo = '#F00'").at(16, 16), (Pixel{102, 153, 255, 255}));
}

TEST_F(GpuCocos, ASweptKeyWinsOverAMaterials) {
    EXPECT_EQ(render("material = [{ uniforms.tint = '#F00', defines.INVERT = true }]\n"
                     "sweep = { uniforms.tint = ['#00F'], defines.INVERT = [false] }")
                  .at(16, 16),
              (Pixel{0, 0, 255, 255}));
}

TEST_F(GpuCocos, FindsChunksByTheirNamesBeforeTheyMoved) {
    fs::rename("chunks/tools", "chunks/legacy");
    edit("a.effect", "tools/pick", "cc-pick");
    EXPECT_EQ(render().at(16, 16), (Pixel{102, 153, 255, 255}));
}

TEST_F(GpuCocos, ALoneProgramGetsTheLightsTravelAndUvsFromTheTop) {
    Image halves(1, 2, {0, 0, 0, 255});
    halves.at(0, 0) = {255, 255, 255, 255};
    write("top-white.png", encodePng(halves));
    write("a.frag", "CCProgram fs %{\n#include <cc-global>\nin vec2 v_uv;\nuniform sampler2D map;\n"
                    "vec4 frag () { return vec4(-cc_mainLitDir.y, texture(map, v_uv).g, step(0.5, v_uv.y), 1); }\n}%");
    const Image image = draw(variant("dialect = 'cocos'\nfragment = 'a.frag'\nlight.direction = [0, 1, 0]\n"
                                     "uniforms.map = { file = 'top-white.png', filter = 'nearest' }"));
    EXPECT_EQ(image.at(16, 8), (Pixel{255, 255, 0, 255}));
    EXPECT_EQ(image.at(16, 24), (Pixel{255, 0, 255, 255}));
}

TEST_F(GpuCocos, TakesStencilAndColourMasksFromTheEffect) {
    edit("a.effect", "      properties: &props",
         "      depthStencilState: { stencilTest: true, stencilPassOp: replace, stencilRef: 1 }\n      properties: "
         "&props");
    edit("a.effect", "rasterizerState: { cullMode: front }",
         "depthStencilState: { depthTest: false, stencilTest: true, stencilFunc: not_equal, stencilRef: 1 }\n"
         "      blendState: { targets: [{ blendColorMask: r }] }");
    const Image image = render("defines.USE_SHELL = true");
    EXPECT_EQ(image.at(16, 16), (Pixel{102, 153, 255, 255}));
    EXPECT_EQ(image.at(0, 16), (Pixel{255, 0, 0, 255}));
}

TEST_F(GpuCocos, TakesTheOldPragmaForARange) {
    edit("a.effect", "  #include <tools/pick>", "  #pragma define STEPS range([2, 4])\n  #include <tools/pick>");
    edit("a.effect", "albedo * params.y", "albedo / float(STEPS)");
    EXPECT_EQ(render().at(16, 16)[0], 51);
}

TEST_F(GpuCocos, TakesAnOldDefineWithDirectivesAndIsWebGl2) {
    edit("chunks/tools/pick.chunk", "#pragma define PICK",
         "#if __VERSION__ > 310\nu32vec4 unknown;\n#endif\n#define PICK");
    EXPECT_EQ(render("defines.INVERT = true").at(16, 16)[0], 153);
    write("chunks/cc-global.chunk", "");
    write("chunks/tools/pick.chunk",
          "#define CHANNELS rgb\n#define PICK(to, value) to = twice(value)\n#define twice(x)\n  2.0 * x");
    EXPECT_EQ(render().at(16, 16)[0], 204);
}

TEST_F(GpuCocos, TakesAnIncludeInAMacroAndABarePragma) {
    write("chunks/half.chunk", "#pragma\u00A0define\u00A0OFFSET\nfloat share() { return 0.5 + float(OFFSET); }");
    edit("a.effect", "  #include <tools/pick>",
         "  #include <tools/pick>\n#pragma define ENTRY() \\\n#include <half> \\\n#pragma\nENTRY()");
    edit("a.effect", "albedo * params.y", "albedo * share()");
    EXPECT_EQ(render().at(16, 16)[0], 51);
}

TEST_F(GpuCocos, NamesTheLineAndTheCause) {
    const auto afterEdit = [&](std::string_view from, std::string_view to) {
        write("a.effect", effect);
        edit("a.effect", from, to);
        return errorOf([&] { render(); });
    };
    EXPECT_EQ(errorOf([&] { render("uniforms.tnt = 1"); }),
              "suite.toml:7: the shader declares no uniform 'tnt'; did you mean 'tint'?");
    EXPECT_EQ(errorOf([&] { render("technique = 'x'"); }),
              "a.effect:2: the effect has no technique 'x', only opaque, glass");
    EXPECT_EQ(afterEdit("#include <cc-local>", ""),
              "a.effect:43: the uniform 'cc_matWorld' is undeclared; add #include <builtin/uniforms/cc-local>");
    EXPECT_EQ(afterEdit("body-fs:frag", "bdy-fs:frag"),
              "a.effect:6: there is no CCProgram or chunk named 'bdy-fs'; did you mean 'body-fs'?");
    EXPECT_EQ(afterEdit("albedo * params.y", "neverRead"),
              "a.effect:34: the vec4 'neverRead' has no value; give it one under `uniforms` in the suite");
    EXPECT_THAT(afterEdit("*props", "*absent"), testing::StartsWith("a.effect:18: in the CCEffect block: "));
    EXPECT_THAT(afterEdit("vec4 c;", "vec4 c = ;"), testing::StartsWith("a.effect:50: "));
}

} // namespace
} // namespace toon
