// toonbench-timer-accuracy: the timer's reading of real frames over a fenced wall clock's, taken in turns.
#include "cli/installation.h"
#include "device/gl/device.h"
#include "measure/timer_trial.h"
#include "plan/planner.h"
#include "stats/rounds.h"
#include "suite/selection.h"

#include <numeric>

namespace toon {
namespace {

/// Returns whether the two agree within 5%.
bool compareWithWallClock(gl::GlDevice& device, TimerMethod method, const Case& source) {
    const auto frame = device.loadGl(plan::Planner().plan(source));
    frame->draw();
    std::vector<double> timed;
    std::vector<double> wall;
    for (const Stopwatch total; timed.size() < 9 || total.seconds() < 1.5;) {
        const PassTimes times =
            device.time(std::array{FrameRun{frame.get()}}, method, [](std::size_t) {}).value().runs.front();
        timed.push_back(std::reduce(times.begin(), times.end()));
        glFinish();
        const Stopwatch stopwatch;
        frame->draw();
        glFinish();
        wall.push_back(stopwatch.nanoseconds());
    }
    const double ratio = pairedRatio(timed, wall).median;
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.3f} |\n", source.id, source.variant->scene.size.x, median(timed) / 1e6,
               median(wall) / 1e6, ratio);
    return median(wall) < 1e6 || std::abs(ratio - 1) <= 0.05;
}

} // namespace
} // namespace toon

int main() try {
    using namespace toon;
    gl::GlDevice device(gl::openContext());
    const ChosenTimer timer = chooseTimer(device);
    fmt::print("{}, {}\n\n| case | side | timer, ms | wall clock, ms | ratio |\n|---|---|---|---|---|\n",
               device.info().renderer, timer.info.method);
    bool agrees = true;
    for (const int side : {256, 512, 1024}) {
        const Suite suite = loadSuite(findSuite("builtin").file, glm::ivec2(side));
        for (const Case& source : filterCases(suite.cases, {"lambert/sphere", "mtoon/sphere", "floor/dense",
                                                            "outline-hull/knot", "outline-edge/teapot"}))
            agrees = compareWithWallClock(device, timer.method, source) && agrees;
    }
    return agrees ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
