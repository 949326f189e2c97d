// The trial times frames as a real run does: many short spans in one batch, read late. Each frame is a pass, and then
// one of twice its work into the same target. A timer that misses work falls short of the batch's wall clock. One that
// books the work to the wrong span, as on a tiled GPU that draws both passes at once, gets their ratio wrong.
#include "measure/timer_trial.h"

#include "base/text.h"
#include "measure/batching.h"
#include "measure/worker.h"
#include "measure/workloads.h"

#include <algorithm>
#include <cmath>

namespace toon {
namespace {

constexpr int framesInABatch = 4;

struct Reading {
    bool passed = false;
    /// The spans' sum over the batch's wall clock.
    double share = 0;
    /// The second pass over the first.
    double growth = 0;
};

Reading tryOn(Device& device, Frame& frame, TimerMethod method) {
    std::vector runs(framesInABatch, FrameRun{&frame});
    std::array<std::vector<double>, 2> passes;
    Reading reading;
    // A busy machine spoils readings, so a near miss earns more of them. One that is far off does not.
    const int mostGoes = isFenced(method) ? 96 : 24;
    for (int go = 1; go <= mostGoes && !reading.passed &&
                     (go <= (isFenced(method) ? 8 : 2) || (reading.share > 0.3 && reading.growth < 8));
         ++go) {
        // Fenced spans stand alone in any batch, and a short one is likelier to meet no neighbour.
        runs.resize(isFenced(method) && go > 2 ? 1 : runs.size());
        const auto batch = device.time(runs, method, [](std::size_t) { beat(); });
        if (!batch)
            continue;
        double sum = 0;
        for (const std::vector<double>& times : batch->runs) {
            passes[0].push_back(times[0]);
            passes[1].push_back(times[1]);
            sum += times[0] + times[1];
        }
        // A neighbour's burst between two spans lowers the share, and nothing honest raises it past 1.
        reading.share = go == 1 || reading.share > 1.05 ? sum / batch->nanoseconds
                                                        : std::max(reading.share, sum / batch->nanoseconds);
        reading.growth = quantile(passes[1], 0.25) / std::max(quantile(passes[0], 0.25), 1.0);
        // The fences themselves lie between the spans.
        const double least = isFenced(method) ? 0.85 : 0.95;
        reading.passed =
            reading.share >= least && reading.share <= 1.05 && reading.growth > 1.5 && reading.growth < 2.6;
    }
    return reading;
}

/// A wall clock books no work to the wrong pass. But its fence may not wait, and a GPU may skip repeated frames.
void tryWholeFrames(Device& device, Workloads& workloads, ChosenTimer& chosen) {
    constexpr TimerMethod method = TimerMethod::WholeFrames;
    const auto runOf = [&](Frame& frame) {
        secondsToDraw(device, {&frame}, method);
        return FrameRun{&frame, batchingFor(device, frame, method, secondsToDraw(device, {&frame}, method)).frames};
    };
    const auto once = workloads.filling(chosen.pixelUnits, 2, true);
    const auto twice = workloads.filling(chosen.pixelUnits, 4, true);
    const auto opaque = workloads.filling(chosen.pixelUnits, 1, false);
    const FrameRun few = runOf(*opaque);
    const std::array runs{runOf(*once), runOf(*twice), few, FrameRun{few.frame, 3 * few.count}};

    TimerTrial& trial = chosen.info.trials.back();
    std::array<std::vector<double>, runs.size()> times;
    const double lastStart = device.seconds() + 15;
    for (int go = 1; go <= 2 || (go <= 24 && !trial.passed && device.seconds() < lastStart); ++go) {
        const auto batch = device.time(runs, method, [](std::size_t) { beat(); });
        if (!batch)
            continue;
        for (std::size_t i = 0; i < runs.size(); ++i)
            times[i].push_back(std::max(batch->runs[i].front(), 1.0));
        const auto usual = [&](std::size_t i) { return quantile(times[i], 0.25); };
        const double growth = usual(1) / usual(0);
        const double repeated = 3 * usual(3) / usual(2);
        trial.passed = growth > 1.5 && growth < 2.6 && repeated > 2.55 && repeated < 3.45;
        trial.detail = fmt::format("x{:.2f} for twice the work, x{:.2f} for three times the frames", growth, repeated);
    }
    chosen.info.timesWholeFrames = true;
}

} // namespace

ChosenTimer chooseTimer(Device& device) {
    Workloads workloads(device);
    ChosenTimer chosen{.pixelUnits = workloads.unitsFor(Load::Pixels)};
    std::array<std::unique_ptr<Frame>, 2> frames{workloads.onceAndTwice(Load::Pixels, chosen.pixelUnits)};
    const std::vector<TimerMethod> offered = device.abilities().timers;

    for (std::size_t i = 0; i <= std::size_t(offered.back()); ++i) {
        chosen.method = TimerMethod(i);
        const bool isOffered = std::ranges::count(offered, chosen.method) > 0;
        // Where there is no query at all, that is said once.
        if (!isOffered && i > 0 && offered.back() == TimerMethod::WholeFrames)
            continue;
        chosen.info.method = timerMethodNames[i];
        TimerTrial& trial =
            chosen.info.trials.emplace_back(TimerTrial{chosen.info.method, false, "the device has no such counter"});
        if (!isOffered)
            continue;
        if (chosen.method == TimerMethod::WholeFrames) {
            tryWholeFrames(device, workloads, chosen);
            break;
        }
        std::vector<std::string> details;
        for (std::size_t load = 0; load == 0 || (trial.passed && load < frames.size()); ++load) {
            if (!frames[load])
                frames[load] = workloads.onceAndTwice(Load(load), workloads.unitsFor(Load(load)));
            const Reading reading = tryOn(device, *frames[load], chosen.method);
            trial.passed = reading.passed;
            details.push_back(fmt::format("{}: {:.1f}% of the wall clock, x{:.2f} for twice the work",
                                          Load(load) == Load::Pixels ? "pixels" : "vertices", 100 * reading.share,
                                          reading.growth));
        }
        trial.detail = join(details, "; ");
        if (trial.passed)
            break;
    }
    return chosen;
}

} // namespace toon
