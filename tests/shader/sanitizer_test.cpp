#include "base/text.h"
#include "measure/sanitize.h"
#include "report/undefined.h"
#include "support/drawing.h"

namespace toon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Sanitizing : public Drawing {
protected:
    std::vector<std::string> findingsOf(const std::string& keys) {
        std::vector<std::string> lines;
        for (const UndefinedUse& use : Sanitizer().run(device, planner.plan(variant(keys)))) {
            const std::string line = describe(use).str();
            lines.push_back(replaceAll(line.substr(0, line.find("; in ")), "undefined: ", ""));
        }
        return lines;
    }

    /// `body` starts on line 4. A step hides whatever `x` has become.
    std::vector<std::string> findings(const std::string& body, const std::string& globals = "",
                                      const std::string& keys = "") {
        write("a.frag", "in vec3 worldNormal; uniform float zero, two; out vec4 colour;\n" + globals +
                            "\nvoid main() { float x = 0.0;\n" + body +
                            "\ncolour = vec4(step(0.5, x) * two + zero); }");
        return findingsOf("fragment = 'a.frag'\nuniforms = { zero = 0, two = 2 }\n" + keys);
    }
};

TEST_F(Sanitizing, FindsEachKindOnItsLineWithItsValues) {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"x = pow(-two, 1.5);", "pow of a negative base: pow(-2, 1.5)"},
        {"x = pow(vec3(1, zero, 1), vec3(zero)).y;", "pow of 0 to a power that is not above 0: pow(0, 0)"},
        {"x = smoothstep(two, 2.0, worldNormal).x;", "smoothstep with equal edges: smoothstep(2, 2, x)"},
        {"x = smoothstep(1, 0, two);", "smoothstep with reversed edges: smoothstep(1, 0, x)"},
        {"x = sqrt(-two);", "sqrt out of range: sqrt(-2)"},
        {"x = inversesqrt(zero);", "inversesqrt out of range: inversesqrt(0)"},
        {"x = log2(zero);", "log2 out of range: log2(0)"},
        {"x = asin(two);", "asin out of range: asin(2)"},
        {"x = acos(-two);", "acos out of range: acos(-2)"},
        {"x = atan(zero, zero);", "atan of (0, 0)"},
        {"x = normalize(worldNormal * zero).x;", "normalize of `worldNormal * zero`, which is zero"},
        {"x = two / -abs(zero) * two;", "division by `-abs(zero)`, which is zero"},
        {"x /= two - 2.0;", "division by `two - 2.0`, which is zero"},
        {"x = mod(two, zero);", "division by `zero`, which is zero"},
        {"x = float(7 % int(zero));", "division by `int(zero)`, which is zero"},
        {"float a[2] = float[2](1.0, 2.0); x = a[int(two)];",
         "an index out of range of `a`: it is 2, and there are 2 elements"},
        {"x = worldNormal[-int(two)];", "an index out of range of `worldNormal`: it is -2, and there are 3 elements"},
        {"vec3 sum; sum += 1.0; x = sum.x;", "`sum` is read before it is set"},
        {"vec2 v; v.x = 1.0; x = 1.0 / v.y;", "`v.y` is read before it is set"},
        {"for (int i; i < 2; i++) x += 1.0;", "`i` is read before it is set"},
        {"bool isLit; if (two < 1.0) isLit = true; x = isLit ? 1.0 : 0.0;", "`isLit` is read before it is set"},
        {"vec3 v; v.xy = vec2(1); vec3 w = v; x = w.z;", "`w.z` is read before it is set"},
        {"mediump float m = 300.0; m *= m; x = m;", "overflow of `m *= m` under mediump: it is 90000, past 65504"},
        {"mediump float m = 4e4; x = step(m + m, 1.0);", "overflow of `m + m` under mediump: it is 80000, past 65504"},
        {"mat2 m; m[0] = vec2(1); x = (m * vec2(1)).x;", "`m` is read before it is set"},
        {"mediump float big = two * 40000.0; x = big;",
         "overflow of `two * 40000.0` under mediump: it is 80000, past 65504"},
        {"mediump float big = 300.0; x = big * big / 1000.0 + dot(big, big);",
         "overflow of `dot(big, big)` under mediump: it is 90000, past 65504"},
    };
    for (const auto& [body, finding] : faults)
        EXPECT_THAT(findings(body), ElementsAre(std::string("a.frag:4: ") + finding)) << body;
}

TEST_F(Sanitizing, SaysNothingOfWhatIsDefinedOrNeverRuns) {
    const std::string globals =
        "struct Band { float edge[2]; vec3 tint; }; const int N = 4 / 2; float cache;"
        "void fill(out vec3 v, inout float w) { v = vec3(w); } float half3(vec4 v) { return v.x; }"
        "float half3(vec4 v, float unused) { return v.x; }";
    for (const char* body :
         {"x = pow(zero, two) + pow(two, -two) + sqrt(zero) + acos(1.0) + atan(zero, two) + atan(zero);",
          "if (zero > 0.0) x = 1.0 / zero; x = zero > 0.0 ? log(zero) : 0.0;",
          "const float k = sqrt(4.0) / 2.0; float a[N / 1]; a[0] = k; for (int i = 0; i < 1; ++i) x += a[i];",
          "vec3 v; float w = two; fill(v, w); x = v.z; float whole; x = modf(x, whole) + whole;",
          "vec4 v; v.rgb = vec3(1); vec4 u = v; x = u.r + half3(v);",
          "Band b; b.edge[int(zero)] = 1.0; x = b.edge[int(zero)] / float(b.edge.length()); cache = x; x = cache;",
          "bool a, b; a = two > 1.0; b = a || false; x = b ? 1.0 : 0.0; { float x = x + 1.0; }",
          "switch (int(two)) { case 4 / N: x = 1.0; break; default: x = 1.0 / zero; }",
          "mediump float m = 300.0; x = m * two * 300.0; int n; n = 3; n++; --n; x /= float(n);",
          "float u; x = half3(vec4(1), u); float a; (a) = two; x = a;", "x = mix(sqrt(-two), 1.0, two > 1.0);",
          "x = sqrt(-two); if (two > 1.0) discard;"}) {
        EXPECT_THAT(findings(body, globals), IsEmpty()) << body;
    }
}

TEST_F(Sanitizing, FollowsWhatIsUnsetThroughFunctions) {
    const std::string globals =
        "struct S { float a, b; }; S made() { S s; s.a = 1.0; return s; } float second(S s) { return s.b; }"
        "void rarely(out float h) { if (zero > 1.0) h = 1.0; }";
    EXPECT_THAT(findings("S s = made(); x = s.a + s.b;", globals),
                ElementsAre("a.frag:4: `s.b` is read before it is set"));
    EXPECT_THAT(findings("x = second(made());", globals), ElementsAre("a.frag:2: `s.b` is read before it is set"));
    EXPECT_THAT(findings("float a = 0.0; rarely(a); x = 2.0 * a;", globals),
                ElementsAre("a.frag:4: `a` is read before it is set"));
}

TEST_F(Sanitizing, FindsSeveralInOnePixelAndCountsTheirPixels) {
    EXPECT_THAT(findings("x = sqrt(-two);\nif (gl_FragCoord.xy == vec2(16.5, 20.5)) x += log(zero);"),
                ElementsAre("a.frag:4: sqrt out of range: sqrt(-2)", "a.frag:5: log out of range: log(0)"));
    const auto found =
        Sanitizer().run(device, planner.plan(variant("fragment = 'a.frag'\nuniforms = { zero = 0, two = 2 }")));
    EXPECT_THAT(describe(found.back()).text, testing::EndsWith("in 1 pixel of pass 'shade', first at (16, 11)"));
}

TEST_F(Sanitizing, LooksOnlyAtWhatStaysVisibleInEachTarget) {
    write("b.frag", "out vec4 c; void main() { c = vec4(0.5); }");
    const char* fault = "x = sqrt(-two);";
    EXPECT_THAT(findings(fault, "", "passes = [{}, { fragment = 'b.frag' }]"), IsEmpty());
    EXPECT_THAT(findings(fault, "", "passes = [{}, { fragment = 'b.frag', blend = 'alpha' }]"), testing::SizeIs(1));
    EXPECT_THAT(
        findings(fault, "", "samples = 4\ntargets.t = {}\npasses = [{ outputs = ['t'] }, { fragment = 'b.frag' }]"),
        testing::SizeIs(1));
    EXPECT_THAT(
        findings("if (!gl_FrontFacing) x = sqrt(-two);", "", "passes = [{ cull = 'front' }, { fragment = 'b.frag' }]"),
        IsEmpty());
}

TEST_F(Sanitizing, FindsFaultsOfVerticesAndOutputsThatAreNotSet) {
    write("a.vert",
          "in vec3 position; uniform mat4 viewProjectionMatrix;\nout float unset, unread;\nvoid main() {\n"
          "gl_Position = viewProjectionMatrix * vec4(position + normalize(position - position) * 0.01, 1); }");
    write("a.frag", "in float unset, unread;\n\nout vec4 c;\nvoid main() { c.rgb = vec3(unset); }");
    EXPECT_THAT(findingsOf("vertex = 'a.vert'\nfragment = 'a.frag'"),
                ElementsAre("a.vert:4: normalize of `position - position`, which is zero",
                            "a.vert:2: the output unset is not wholly set",
                            "a.frag:3: the output c is not wholly set"));
}

TEST_F(Sanitizing, KnowsThatWebGlStartsVariablesAtZero) {
    write("a.frag", "void main() { vec3 sum; sum += 0.5;\ngl_FragColor = vec4(pow(-sum, sum), 1.0); }");
    EXPECT_THAT(findingsOf("dialect = 'threejs'\nfragment = 'a.frag'"),
                ElementsAre("a.frag:2: pow of a negative base: pow(-0.5, 0.5)"));
}

using Strictness = Project;

TEST_F(Strictness, AcceptWarnsStrictFailsAndAWaiverLetsPass) {
    write("a.frag",
          "in vec3 worldNormal; out vec4 c;\nvoid main() { c = vec4(vec3(smoothstep(0.5, 0.1, worldNormal.x)), 1); }");
    const std::string suite = "size = [32, 32]\nmeshes = ['sphere', 'cube']\n[variants.v]\nfragment = 'a.frag'\n";
    const std::string finding = "a.frag:2: undefined: smoothstep with reversed edges: smoothstep(0.5, 0.1, x)";
    write("suite.toml", suite);
    EXPECT_EQ(toonbench("accept --strict").status, 1);
    EXPECT_FALSE(isPresent("references/v/sphere.png"));
    const ProcessResult accepted = toonbench("accept");
    EXPECT_EQ(accepted.status, 0);
    EXPECT_THAT(accepted.out, testing::AllOf(HasSubstr(finding), HasSubstr("in v/sphere and 1 more")));
    EXPECT_THAT(toonbench("check").out, Not(HasSubstr("undefined")));
    for (const char* options : {"", " --api gles --mediump"})
        EXPECT_THAT(toonbench(std::string("check --strict") + options).out,
                    testing::AllOf(HasSubstr(finding), HasSubstr("2 failed")));

    write("suite.toml", suite + "waive.smoothstep = { at = 'a.frag:3', reason = 'elsewhere' }");
    EXPECT_EQ(toonbench("check --strict").status, 1);
    write("suite.toml", suite + "waive.smoothstep = { at = 'a.frag:2', reason = 'all our GPUs agree' }");
    EXPECT_EQ(toonbench("check --strict").status, 0);
    EXPECT_THAT(read("reports/latest/summary.md"), HasSubstr("all our GPUs agree"));
    write("suite.toml", suite + "waive.smoothstep = ''");
    EXPECT_THAT(toonbench("check").err, testing::AllOf(HasSubstr("suite.toml:5"), HasSubstr("a reason")));

    write("suite.toml", suite);
    edit("a.frag", "0.5, 0.1", "0.9, 0.1");
    EXPECT_THAT(toonbench("check").out, HasSubstr("a.frag:2: undefined: smoothstep with reversed edges"));
}

TEST_F(Strictness, NanCanBeWaived) {
    write("a.frag", "uniform uint bits; out vec4 c; void main() { c = vec4(uintBitsToFloat(bits << 22), 1, 0, 1); }");
    const std::string suite =
        "size = [32, 32]\nmeshes = ['cube']\n[variants.v]\nfragment = 'a.frag'\nuniforms.bits = 511\n";
    write("suite.toml", suite);
    EXPECT_EQ(toonbench("accept").status, 1);
    write("suite.toml", suite + "waive.nan = 'red is masked later'");
    EXPECT_EQ(toonbench("accept").status, 0);
    EXPECT_EQ(toonbench("check").status, 0);
    EXPECT_EQ(resultOf("v/cube").picture.badValues.value().waiver, "red is masked later");
}

TEST_F(Strictness, TheBuiltInSuitesRaiseNoAlarm) {
    for (const char* suite : {"builtin", "characters"}) {
        const ProcessResult done = toonbench(fmt::format("check {} --strict", suite));
        EXPECT_EQ(done.status, 0) << done.out;
    }
}

} // namespace
} // namespace toon
