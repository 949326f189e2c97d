// The trial times frames as a real run does: many short spans in one batch, read late. Each frame is a pass, and then
// one of twice its work into the same target. A timer that misses work falls short of the batch's wall clock. One that
// books the work to the wrong span, as on a tiled GPU that draws both passes at once, gets their ratio wrong.
#include "measure/timer_trial.h"

#include "base/text.h"
#include "plan/programs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace toon {
namespace {

constexpr std::string_view vertexShader = R"(
uniform vec2 extent;
out vec2 spot;
void main() {
    int corner = gl_VertexID % 6;
    spot = vec2(corner == 1 || corner == 3 || corner == 4, corner == 2 || corner == 4 || corner == 5);
    gl_Position = vec4(spot * extent * 2.0 - 1.0, 0.0, 1.0);
})";

constexpr std::string_view fragmentShader = R"(
precision highp float;
in vec2 spot;
out vec4 colour;
void main() { colour = vec4(fract(spot * 7.0), 0.5, 0.5); })";

/// A timer can be blind to either half of the pipeline, so there is a workload for each.
enum class Load { Pixels, Vertices };

constexpr int framesInABatch = 4;

class Workloads {
public:
    explicit Workloads(Device& device) : device(device) {
        const std::string version = device.info().api == "gles" ? "#version 300 es" : "#version 330 core";
        program = plan::programOf(generatedSource(version + std::string(vertexShader), {}),
                                  generatedSource(version + std::string(fragmentShader), {}), {});
        const auto indices = std::make_shared<std::vector<std::uint32_t>>(verticesInAUnit);
        std::iota(indices->begin(), indices->end(), 0);
        geometry = std::make_shared<const plan::Geometry>(
            plan::Geometry{{digestOf(bytesOf(*indices)), [indices] {
                                return plan::Buffer::Bytes{bytesOf(*indices), indices};
                            }}});
    }

    /// Enough work that what it costs to start and end a span is a small part of it.
    std::unique_ptr<Frame> frameFor(Load load) {
        constexpr double wantedNanoseconds = 2.5e6;
        constexpr int mostUnits = 1 << 24;
        for (int units = 1;;) {
            std::unique_ptr<Frame> frame = device.load(planOf(load, units));
            const auto nanoseconds = [&] {
                const auto batch =
                    device.time(std::array{FrameRun{frame.get()}}, TimerMethod::WallClock, [](std::size_t) {});
                return batch ? batch->nanoseconds : 0;
            };
            // More goes tell a long workload from a hiccup, such as the first draw's compilation.
            double quickest = nanoseconds();
            for (int go = 0; go < 3 && quickest >= wantedNanoseconds; ++go)
                quickest = std::min(quickest, nanoseconds());
            if (quickest >= wantedNanoseconds || units >= mostUnits)
                return frame;
            units *= quickest < wantedNanoseconds / 8 ? 4 : 2;
        }
    }

private:
    static constexpr int verticesInAUnit = 6 * 128;
    static constexpr int unitsInALayer = 256;

    /// Pixels fill more rows first, and then more layers.
    [[nodiscard]] plan::Draw drawOf(Load load, int units) const {
        using enum Blend::Factor;
        // Blending stops a tiled GPU from skipping the hidden layers.
        constexpr Blend::Equation over{SrcAlpha, OneMinusSrcAlpha};
        plan::Draw draw{program, {.blend = Blend{over, over}}, geometry};
        const double height = load == Load::Pixels ? std::min(1.0, double(units) / unitsInALayer) : 0;
        draw.indexCount = load == Load::Pixels ? 6 : verticesInAUnit;
        draw.instances = load == Load::Pixels ? std::max(1, units / unitsInALayer) : units;
        draw.own["extent"].numbers = {1, height};
        return draw;
    }

    [[nodiscard]] plan::FramePlan planOf(Load load, int units) const {
        const plan::Draw draw = drawOf(load, units);
        return {.targets = {{.size = {512, 512}}},
                .passes = {{.step = 0, .colours = {{0}}, .draws = {draw}},
                           {.step = 1, .colours = {{0}}, .draws = {draw, draw}}},
                .stepNames = {"once", "twice"}};
    }

    Device& device;
    std::shared_ptr<const plan::Program> program;
    std::shared_ptr<const plan::Geometry> geometry;
};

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
        const auto batch = device.time(runs, method, [](std::size_t) {});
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

} // namespace

ChosenTimer chooseTimer(Device& device) {
    Workloads workloads(device);
    const std::array frames{workloads.frameFor(Load::Pixels), workloads.frameFor(Load::Vertices)};
    const std::vector<TimerMethod> offered = device.abilities().timers;
    ChosenTimer chosen;
    for (std::size_t i = 0; i < timerMethodNames.size(); ++i) {
        chosen.method = TimerMethod(i);
        chosen.info.method = timerMethodNames[i];
        TimerTrial& trial =
            chosen.info.trials.emplace_back(TimerTrial{chosen.info.method, false, "the device has no such counter"});
        if (std::ranges::count(offered, chosen.method) == 0)
            continue;
        std::vector<std::string> details;
        for (std::size_t load = 0; load == 0 || (trial.passed && load < frames.size()); ++load) {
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
