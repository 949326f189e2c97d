#include "device/compiler/compiler.h"
#include "support/project.h"

namespace toon::compiler {
namespace {

const std::string maliFragment =
    "MESA_SHADER_FRAGMENT shader: 27 inst, 0.375000 cycles, 0.234375 fma, 0.109375 cvt, 0.125000 sfu, "
    "0.375000 v, 0.000000 t, 0.000000 ls, 16 quadwords, 2 threads, 1 loops, 3:4 spills:fills";

TEST(Figures, ReadsMalisUnitsAndAddsTheHalvesOfItsVertexShader) {
    const std::vector<std::string> said{"MESA_SHADER_POSITION shader: 44 inst, 2.000000 cycles, 1.500000 arith, "
                                        "2.000000 ldst, 2 threads, 0 loops, 0:0 spills:fills",
                                        "MESA_SHADER_VARYING shader: 21 inst, 3.000000 cycles, 0.750000 arith, "
                                        "3.000000 ldst, 1 threads, 0 loops, 0:0 spills:fills",
                                        maliFragment};
    const StageCost fragment = readFigures(Backend::Panfrost, Stage::Fragment, said);
    EXPECT_EQ(std::tuple(fragment.instructions, fragment.cycles, fragment.loops, fragment.spills),
              std::tuple(27, 0.375, 1, 3));
    EXPECT_EQ(fragment.limitingUnit, "varying");
    EXPECT_EQ(fragment.line, maliFragment);
    EXPECT_FALSE(fragment.registers);
    const StageCost vertex = readFigures(Backend::Panfrost, Stage::Vertex, said);
    EXPECT_EQ(std::tuple(vertex.instructions, vertex.cycles, vertex.occupancy, vertex.cyclesByUnit.at("arithmetic")),
              std::tuple(65, 5, 1, 2.25));
}

TEST(Figures, TakesTheLastMessageOfAStageAndLeavesOutWhatIsNotGiven) {
    const StageCost cost = readFigures(Backend::Nouveau, Stage::Fragment,
                                       {"type: 4, local: 0, gpr: 6, inst: 29", "type: 4, local: 8, gpr: 7, inst: 31",
                                        "type: 0, local: 0, gpr: 12, inst: 56"});
    EXPECT_EQ(std::tuple(cost.instructions, cost.registers, cost.spills), std::tuple(31, 7, 2));
    EXPECT_FALSE(cost.cycles || cost.loops || cost.occupancy);
}

TEST(Figures, AMessageThatCannotBeReadIsAnErrorAndNeverAZero) {
    EXPECT_EQ(errorOf([] { readFigures(Backend::Asahi, Stage::Fragment, {"FS shader: many instrs"}); }),
              "the compiler's message has no figure 'instrs': FS shader: many instrs");
    EXPECT_EQ(errorOf([] { readFigures(Backend::V3d, Stage::Vertex, {}); }),
              "the compiler gave no line that starts 'MESA_SHADER_VERTEX shader'; it said: nothing");
}

/// A shell script stands in for the probe. It acts on the word that it is sent.
class ScriptedCompiler : public Project {
protected:
    ScriptedCompiler() {
        setenv("XDG_CACHE_HOME", fs::absolute("cache").c_str(), 1);
        write("probe", R"(while read -r word; do
    echo "$word" >>asked
    case $word in
    crash) echo "out of registers" >&2; kill -SEGV $$ ;;
    hang) exec sleep 30 ;;
    wrong) printf 'refused fragment\nrefused 0:2(1): error: no such thing\ndone\n' ;;
    *) printf 'said type: 0, local: 0, gpr: 1, inst: 2\nsaid type: 4, local: 0, gpr: 3, inst: 4\ndone\n' ;;
    esac
done)");
    }
    static Compiler compiler(const std::string& version, double timeout = 60) {
        return {{&gpuNamed("nvidia-turing"), {"sh", "probe"}, {}, {}, version}, timeout};
    }
    const plan::Program program{
        splitSource("#version 300 es\nvoid unused() { for (;;) {} }\nvoid main() {}", {"a.vert", 1}),
        splitSource("#version 300 es\nvoid main() { while (true) {} }", {"a.frag", 1})};
};

TEST_F(ScriptedCompiler, ACrashOrAHangCostsOneFigure) {
    Compiler own = compiler("1");
    EXPECT_EQ(errorOf([&] { own.compile("crash\n", program); }),
              "the compiler ended with status 139: out of registers");
    EXPECT_EQ(own.compile("fine\n", program).fragment.instructions, 4);
    EXPECT_EQ(errorOf([&] { compiler("1", 0.2).compile("hang\n", program); }), "the compiler gave no answer in 0.2 s");
    EXPECT_THAT(errorOf([&] { own.compile("wrong\n", program); }), testing::StartsWith("a.frag:2: "));
}

TEST_F(ScriptedCompiler, CachesByProgramAndVersion) {
    for (const char* version : {"1", "1", "2"}) {
        const ProgramCost cost = compiler(version).compile("fine\n", program);
        EXPECT_TRUE(cost.fragment.mayLoop);
        EXPECT_FALSE(cost.vertex.mayLoop);
    }
    compiler("1").compile("other\n", program);
    EXPECT_EQ(read("asked"), "fine\nfine\nother\n");
}

} // namespace
} // namespace toon::compiler
