// These only tell a timer that is wrong in kind from one that is right. toonbench-timer-accuracy measures how right.
#include "measure/timer_trial.h"
#include "support/drawing.h"

namespace toon {
namespace {

TEST(Ticks, WrapWithTheCounterAndNeverRunBackwards) {
    EXPECT_EQ(gl::ticksBetween((1ULL << 36) - 5, 7, 36), 12U);
    EXPECT_EQ(gl::ticksBetween(100, 99, 36), std::nullopt);
    EXPECT_EQ(gl::ticksBetween(100, 99, 64), std::nullopt);
}

class GpuTimer : public Drawing {
protected:
    Case sines(int side, int count) {
        write("a.frag", "uniform int count;\nout vec4 c;\n"
                        "void main() { c = gl_FragCoord; for (int i = 0; i < count; ++i) c = sin(c + 1.0); }");
        return variant(fmt::format("fragment = 'a.frag'\ndraw = 'fullscreen'\nsize = [{0}, {0}]\nuniforms.count = {1}",
                                   side, count));
    }
};

TEST_F(GpuTimer, RejectsThePlainQueryOnLlvmpipe) {
    if (device.info().key() != "llvmpipe")
        GTEST_SKIP() << "the fault is llvmpipe's";
    const ChosenTimer timer = chooseTimer(device);
    EXPECT_GE(timer.method, TimerMethod::FencedTimestamps);
    EXPECT_EQ(timer.info.trials.front().method, "elapsed query");
    EXPECT_FALSE(timer.info.trials.front().passed);
}

TEST_F(GpuTimer, FollowsTheWallClockThePixelsAndTheArithmetic) {
    const TimerMethod method = chooseTimer(device).method;
    // Large enough to outlast their submission on a GPU too.
    const int side = device.info().software ? 256 : 2048;
    const std::array frames{load(sines(side, 8)), load(sines(3 * side, 8)), load(sines(side, 288))};
    const std::array runs{FrameRun{frames[0].get()}, FrameRun{frames[1].get()}, FrameRun{frames[2].get()}};
    std::array<std::vector<double>, 4> times;
    for (int round = 0; round < 11; ++round) {
        const auto samples = device.time(runs, method, [](std::size_t) {}).value().runs;
        for (std::size_t i = 0; i < 3; ++i)
            times[i].push_back(samples[i][0]);
        const Stopwatch wall;
        frames[2]->draw();
        glFinish();
        times[3].push_back(wall.nanoseconds());
    }
    EXPECT_GT(pairedRatio(times[1], times[0]).median, 2);
    EXPECT_GT(pairedRatio(times[2], times[0]).median, 2);
    EXPECT_THAT(pairedRatio(times[2], times[3]).median, testing::AllOf(testing::Gt(0.5), testing::Lt(2)));
}

TEST_F(GpuTimer, EveryMethodReturnsOneSpanAPassThroughItsPool) {
    const auto frame = load(builtInCase("outline-hull/cube").with([](Variant& v) { v.scene.size = {8, 8}; }));
    for (const auto method :
         {TimerMethod::Elapsed, TimerMethod::Timestamps, TimerMethod::FencedTimestamps, TimerMethod::WallClock}) {
        gl::Timer timer(method);
        const std::size_t frames = isFenced(method) ? 3 : 1500;
        for (std::size_t i = 0; i < frames; ++i)
            frame->draw(&timer);
        // llvmpipe's unfenced stamps can run backwards, which rightly voids the batch.
        if (const auto spans = timer.collect(); spans || isFenced(method)) {
            EXPECT_EQ(spans.value().size(), 2 * frames);
        }
        EXPECT_EQ(timer.collect().value().size(), 0U);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
}

using GpuDevices = Project;

TEST_F(GpuDevices, AreListedWithTheirTimerAndCanBeChosen) {
    const ProcessResult run = toonbench("devices");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr("[chosen]"), HasSubstr("of the wall clock")));
    EXPECT_EQ(toonbench("check builtin --filter floor/cube --device 0").status, 0);
    const ProcessResult absent = toonbench("check --device voodoo");
    EXPECT_EQ(absent.status, 2);
    EXPECT_THAT(absent.err, HasSubstr("no device matches 'voodoo'"));
}

TEST_F(GpuDevices, WithNoDriverTheErrorNamesEachAttemptAndThePackages) {
    const ProcessResult run = toonbench("__EGL_VENDOR_LIBRARY_FILENAMES=/absent DISPLAY= WAYLAND_DISPLAY= check");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err,
                testing::AllOf(HasSubstr("EGL default display: "), HasSubstr("GLFW: "), HasSubstr("libegl-mesa0")));
}

} // namespace
} // namespace toon
