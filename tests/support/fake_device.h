#pragma once

#include "measure/budget.h"

#include <random>

namespace toon {

/// A device that draws nothing, on a clock of its own. A draw costs its uniform `cost`, plus `each` times `repeats`,
/// in microseconds. A whole frame takes at least 0.1 ms to submit.
class FakeDevice final : public Device {
public:
    enum class Fault {
        None,
        /// It reads a tenth of the time.
        Low,
        /// It books all the work on one target to the last span.
        Tiled,
        /// It reads true for a lone span, and loses 0.3 ms of each of many.
        LosesShortSpans,
        /// Of frames in a row it draws only the last.
        SkipsRepeats
    };
    struct Script {
        std::map<TimerMethod, Fault> timers{{TimerMethod::Elapsed, Fault::None}, {TimerMethod::WallClock, Fault::None}};
        /// The mean of a skewed delay, as a fraction of each time.
        double noise = 0;
        /// Now and then everything takes up to twice as long for a while.
        bool hasBursts = false;
        /// Each second makes it slower by this fraction.
        double warming = 0;
        double compileSeconds = 0.05;
        std::uint64_t seed = 1;
        /// Gives the red of each picture.
        std::function<std::uint8_t()> red = [] { return 9; };
        /// Called as each frame is rendered.
        std::function<void()> onRender = [] {};
    };

    explicit FakeDevice(Script script) : script(std::move(script)), random(this->script.seed) {}

    [[nodiscard]] const DeviceInfo& info() const override { return description; }
    [[nodiscard]] Abilities abilities() const override;
    std::unique_ptr<Frame> load(const plan::FramePlan& plan) override;
    std::optional<Batch> time(std::span<const FrameRun> runs, TimerMethod method,
                              const std::function<void(std::size_t)>& onRun) override;
    [[nodiscard]] double seconds() const override { return clock; }

    DeviceInfo description{.renderer = "fake", .api = "gl"};
    /// For each `cost`, the frames that were timed, and the lengths of the runs that they came in.
    std::map<double, std::vector<int>> runsByCost;

private:
    Script script;
    std::mt19937_64 random;
    std::set<Digest> compiled;
    double clock = 0;
    double slowdown = 1;
};

/// Options that time on this device, in this process.
TimingOptions timingOn(const std::shared_ptr<FakeDevice>& device, std::optional<double> budget = {});

/// A suite on the cube with one variant for each entry, whose keys follow `uniforms = { cost = `. It writes its shader
/// into the working folder.
Suite costedSuite(const std::vector<std::pair<std::string, std::string>>& variants, const std::string& head = "");

} // namespace toon
