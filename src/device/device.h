#pragma once

#include "compare/scan.h"
#include "device/info.h"
#include "plan/frame_plan.h"

namespace toon {

/// From the least intrusive to the most.
enum class TimerMethod { Elapsed, Timestamps, FencedTimestamps, WallClock, WholeFrames };
constexpr std::array<std::string_view, 5> timerMethodNames{"elapsed query", "timestamp queries",
                                                           "fenced timestamp queries", "fenced wall clock",
                                                           "wall clock over whole frames"};

/// The pipeline drains around each span.
inline bool isFenced(TimerMethod method) {
    return method >= TimerMethod::FencedTimestamps;
}

struct Abilities {
    /// Those that it has a counter for, in the order above; the last is a wall clock. Whether one reads true is not the
    /// device's to say.
    std::vector<TimerMethod> timers;
    bool blendsFloats = true;
    /// Programs are compiled afresh, not taken from a cache on disk.
    bool compilesCold = false;
    /// The seconds below which its wall clock is too coarse, or its fence too slow, to time a run.
    double shortestSample = 0;
    /// It may be a phone, which slows down as it warms.
    bool mayThrottle = false;
};

/// The GPU was reset, and the device is of no more use.
class DeviceLost : public std::runtime_error {
public:
    explicit DeviceLost(bool isGuilty, const std::string& why = "the GPU was reset and the context was lost")
        : std::runtime_error(why), isGuilty(isGuilty) {}

    /// The driver says that this device's own work was the cause.
    bool isGuilty;
};

/// No other device can be opened in its place, so the run ends with what it has.
class DeviceGone : public Fatal {
public:
    using Fatal::Fatal;
};

/// Where a float target holds NaN or infinity, in row order.
struct NonFinite {
    std::vector<Point> points;
    bool hasNan = false;
    bool hasInfinity = false;
};

struct Rendering {
    Image image;
    /// One for each probe of the plan in its order, and last one for the picture.
    std::vector<NonFinite> nonFinite;
};

/// A plan on a device, compiled and uploaded. It does not outlive the device.
class Frame {
public:
    Frame() = default;
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    virtual ~Frame() = default;

    /// Draws, and reads back.
    virtual Rendering render() = 0;
    /// Draws. For each step, the fragments that pass the depth test; all 0 where they cannot be counted.
    virtual std::vector<std::uint64_t> countShadedPixels() = 0;
    /// What compiling and linking its programs took, whenever that was.
    [[nodiscard]] virtual double compileMilliseconds() const = 0;
};

/// One frame, drawn several times in a row.
struct FrameRun {
    Frame* frame = nullptr;
    int count = 1;
};

struct Batch {
    /// For each run, the nanoseconds of each step in its average frame. WholeFrames gives one number for all steps.
    std::vector<std::vector<double>> runs;
    /// By the wall clock, from an idle device to an idle device.
    double nanoseconds = 0;
};

/// Plays frame plans. Choosing the timer, rounds, statistics and comparison stand above it, in measure/.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceInfo& info() const = 0;
    [[nodiscard]] virtual Abilities abilities() const = 0;

    /// Throws Unsupported for what this device lacks, and Error for what is wrong on any.
    virtual std::unique_ptr<Frame> load(const plan::FramePlan& plan) = 0;

    /// Submits all runs before it reads any time. Nothing, if the timer was disturbed meanwhile. `onRun` gets the
    /// position of each run as it starts.
    virtual std::optional<Batch> time(std::span<const FrameRun> runs, TimerMethod method,
                                      const std::function<void(std::size_t)>& onRun) = 0;

    /// The clock that budgets are kept by.
    [[nodiscard]] virtual double seconds() const = 0;
};

} // namespace toon
