#pragma once

#include "measure/options.h"
#include "measure/timer_trial.h"
#include "stats/rounds.h"

namespace toon {

/// Something to time: a case, perhaps with a change. What it points to is older than the rig.
struct Subject {
    const Case* source = nullptr;
    /// With a study, the case under that study's input of this index and with this many repeats.
    const Study* study = nullptr;
    std::size_t input = 0;
    double repeats = 0;
    /// Its frame's sides are divided by this.
    int shrink = 1;
    /// The same shader but a program of its own, as two versions of a case would be.
    bool isTwin = false;

    auto operator<=>(const Subject&) const = default;
};

struct Preparation {
    Subject subject;
    bool countsPixels = false;
    /// How long its first draws are worth waiting for.
    double patienceSeconds = 1e9;
};

/// A subject that is compiled, uploaded and warm, so that none of that falls into a sample.
struct Prepared {
    /// Undecided means that patience ran out.
    Failure failure;
    /// Empty where several steps can be timed only together.
    std::vector<std::string> steps;
    std::vector<std::uint64_t> shadedPixels;
    double frameSeconds = 0;
    /// How many frames make a sample long enough to time.
    int framesPerSample = 1;
    /// With fewer than these, the device's clock could not time it at all.
    int fewestFrames = 1;
    CompileTime compile;
    double submissionSeconds = 0;
};

struct Order {
    Subject subject;
    int frames = 1;
};

/// The order at this position took the device down.
struct SubjectLost {
    std::size_t order = 0;
    std::string why;
};

/// The rig's deadline has come.
struct OutOfTime {};

/// A device with its timer chosen, on which cases are timed. Rankings, gates and histories are written against this.
class Rig {
public:
    Rig() = default;
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    virtual ~Rig() = default;

    [[nodiscard]] virtual const DeviceInfo& device() const = 0;
    [[nodiscard]] virtual const ChosenTimer& timer() const = 0;

    virtual Prepared prepare(const Preparation& preparation) = 0;
    /// One sample for each order, whose subjects have been prepared. Nothing, if the timer was disturbed.
    virtual std::optional<std::vector<PassTimes>> sample(const std::vector<Order>& orders) = 0;
    /// Nothing, if the device cannot draw what that takes.
    virtual std::optional<Quality> measureQuality(const Case& source, Study::Quality region) = 0;
    /// Frees the subjects. Their programs stay compiled for a while.
    virtual void release() = 0;

    /// Since the rig was made, less what was spent waiting for a case that hung, or for a page.
    [[nodiscard]] virtual double seconds() const = 0;
    /// Why the device was lost for good, if it was. From then on calls throw OutOfTime.
    [[nodiscard]] virtual std::string cutShort() const { return {}; }

    /// Books the device and its timer. Call it when the timing is done.
    void describe(Results& results) const;
};

/// On a device of this process. Without a timer it chooses one.
std::unique_ptr<Rig> localRig(std::shared_ptr<Device> device, GlslTarget glsl, std::optional<ChosenTimer> timer = {});

/// The same in a worker, which is replaced when it hangs or crashes. Past the deadline, calls throw OutOfTime.
/// Throws if a software renderer stands in for hardware unasked.
std::unique_ptr<Rig> workerRig(const RunOptions& run, const DeviceUse& use, std::optional<double> deadline);

/// Frames a sample for subjects that are compared. Unequal batches would put unequal shares of their start-up into
/// the times.
int commonFrames(const std::vector<const Prepared*>& subjects);

/// The samples as a case's result.
Timing timingOf(const Prepared& prepared, int frames, const std::vector<PassTimes>& samples);

} // namespace toon
