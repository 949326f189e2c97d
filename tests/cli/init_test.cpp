#include "base/text.h"
#include "support/gltf.h"
#include "support/project.h"

namespace toon {
namespace {

using testing::AllOf;

class InitFrom : public Project {
protected:
    /// The suite, which must draw something.
    static std::string suiteFor(const std::string& file) {
        const ProcessResult started = toonbench("init tests --from " + file);
        EXPECT_EQ(started.status, 0) << started.err;
        const ProcessResult accepted = toonbench("accept tests --size 32x32 --strict");
        EXPECT_EQ(accepted.status, 0) << accepted.err;
        EXPECT_THAT(accepted.out, Not(HasSubstr("all one colour")));
        return read("tests/suite.toml");
    }
};

TEST_F(InitFrom, FindsTheOtherStageTheChunksAndTheScriptsValues) {
    write("package.json", "{}");
    write("node_modules/three/src/renderers/shaders/ShaderChunk/common.glsl.js", "export default `#define HALF 0.5`;");
    write("src/glsl/toon.vert", "attribute vec3 smoothNormal; varying vec3 n;\nvoid main() { n = smoothNormal; "
                                "gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }");
    write("src/glsl/other.vert", "void main() { gl_Position = vec4(0); }");
    write("src/glsl/toon.frag", "#include <common>\nstruct Band { float edge; vec3 tint; };\nuniform Band bands[2]; "
                                "uniform vec3 uColor; uniform float steps, time, unused;\n"
                                "uniform sampler2D ramp; varying vec3 n;\n"
                                "void main() { gl_FragColor = vec4(uColor * bands[1].tint * texture2D(ramp, n.xy * "
                                "HALF).rgb * steps + time, 1.0); }");
    write("src/main.js",
          "const uniforms = { uColor: { value: new THREE.Color(0x3366ff) }, steps: { type: 'f', value: 2.5 } };");
    EXPECT_THAT(suiteFor("src/glsl/toon.frag"),
                AllOf(HasSubstr("dialect = \"threejs\"\nvertex = \"../src/glsl/toon.vert\""),
                      HasSubstr("include = [\"../node_modules/three\"]"),
                      HasSubstr("uniforms.uColor = { srgb = \"#3366FF\" }\n"), HasSubstr("uniforms.steps = 2.5\n"),
                      HasSubstr("attributes.smoothNormal = \"normal\""), Not(HasSubstr("unused")),
                      Not(HasSubstr("uniforms.time"))));
}

TEST_F(InitFrom, MakesAVariantOfEachMaterialInAScript) {
    const std::string material = " = { vertexShader: `void main() { gl_Position = projectionMatrix * modelViewMatrix * "
                                 "vec4(position, 1.0); }`,\n"
                                 "fragmentShader: `void main() { gl_FragColor = vec4(0.5); }` };\n";
    write("it's.ts", "export const Body" + material + "export const Ink" + material);
    EXPECT_THAT(
        suiteFor("it's.ts"),
        AllOf(HasSubstr("[variants.body]"),
              HasSubstr("vertex = \"../it's.ts#Ink.vertexShader\"\nfragment = \"../it's.ts#Ink.fragmentShader\"")));
}

TEST_F(InitFrom, TakesReactsFormsWithEachMaterialsOwnValues) {
    const std::string vertex = "`void main() { gl_Position = vec4(position, 1.0); }`";
    const std::string fragment = "`const int K = 2; uniform vec3 way, tints[K];\nvoid main() { gl_FragColor = vec4(way "
                                 "* tints[1] / float(STEPS), 1.0); }`";
    write("Toon.jsx", "const A = shaderMaterial({ way: new Vector3(3, 4, 0).normalize() }, " + vertex +
                          ", /* glsl */ " + fragment +
                          ");\nconst own = { uniforms: { way: { value: [1, 0, 0] } }, defines: { STEPS: 2 } };\n"
                          "const B = () => <shaderMaterial vertexShader={" +
                          vertex + "} fragmentShader={" + fragment + "} />;");
    EXPECT_THAT(suiteFor("Toon.jsx"),
                AllOf(HasSubstr("Toon.jsx#fragment\"\ndefines.STEPS = 2\nuniforms.way = [0.6, 0.8, 0]\n"),
                      HasSubstr("Toon.jsx#fragmentShader\"\ndefines.STEPS = 2\nuniforms.way = [1, 0, 0]\n")));
}

TEST_F(InitFrom, TakesAnEffect) {
    write("assets/toon.effect",
          "CCProgram fs %{\nuniform Constants { vec4 tint; };\nvec4 frag () { return tint; }\n}%");
    EXPECT_THAT(suiteFor("assets/toon.effect"), AllOf(HasSubstr("dialect = \"cocos\""), HasSubstr("uniforms.tint = ")));
}

TEST_F(InitFrom, TakesACharacterWhoseNamesListShows) {
    EXPECT_THAT(suiteFor(Gltf().write("Hero.GLTF")), HasSubstr("extends = \"builtin:vrm\""));
    EXPECT_EQ(toonbench("list Hero.GLTF").out, "Hero.GLTF\n  nodes: Square\n  materials: Paint\n");
    EXPECT_THAT(toonbench("list characters --contents").out,
                HasSubstr("clips: Wave (1 s), Walk (1 s)\n  morphs: smile, blink\n"));
}

TEST_F(InitFrom, SaysInOneLineWhatItCannotTakeAndWritesNothing) {
    write("toon.gdshader", "// Toon\nshader_type spatial;\nvoid fragment() {}");
    write("Toon.shader", "Shader \"Custom/Toon\" {\nSubShader { Pass {} } }");
    write("chunked.frag", "#include <common>\nvoid main() {}");
    write("notes.txt", "hello");
    for (const auto& [file, message] : {std::pair("toon.gdshader", "toon.gdshader:2: this is a Godot shader"),
                                        {"Toon.shader", "Toon.shader:1: this is a Unity shader"},
                                        {"chunked.frag", "--include"},
                                        {"notes.txt", "no fragment shader"}}) {
        const ProcessResult refused = toonbench(std::string("init tests --from ") + file);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(message));
        EXPECT_EQ(std::ranges::count(refused.err, '\n'), 1);
    }
    EXPECT_FALSE(isPresent("tests"));
}

} // namespace
} // namespace toon
