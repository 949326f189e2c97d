#include "device/browser/device.h"

#include "device/browser/frame.h"

#include <utility>

namespace toon::browser {
namespace {

BrowserFrame& frameOf(const FrameRun& run) {
    return *static_cast<BrowserFrame*>(run.frame);
}

} // namespace

BrowserDevice::BrowserDevice(const std::string& channel, std::function<void(double)> onWait,
                             const std::string& missedGpu)
    : page(channel, std::move(onWait)) {
    page.description.device.standsInFor = info().software ? missedGpu : "";
}

Abilities BrowserDevice::abilities() const {
    const Description& described = page.description;
    // Then neither the clock's step nor the closing fence is more than 4% of a sample. No wall clock is offered for
    // single passes: a fence crosses processes here, and takes longer than most passes do on a GPU.
    Abilities abilities{.timers = {TimerMethod::WholeFrames},
                        .blendsFloats = described.extensions.contains("EXT_float_blend"),
                        .shortestSample = std::clamp(25 * (described.tickSeconds + described.fenceSeconds), 0.01, 1.0),
                        .mayThrottle = true};
    if (described.hasTimerQuery)
        abilities.timers.insert(abilities.timers.begin(), TimerMethod::Elapsed);
    return abilities;
}

std::unique_ptr<Frame> BrowserDevice::load(const plan::FramePlan& plan) {
    if (std::exchange(page.hasFailed, false) || !store)
        store.emplace(page);
    return std::make_unique<BrowserFrame>(*store, plan);
}

bool BrowserDevice::timePart(std::span<const FrameRun> runs, TimerMethod method, Batch& batch) {
    std::vector<std::int32_t> pairs;
    for (const FrameRun& run : runs)
        pairs.insert(pairs.end(), {*frameOf(run).object, run.count});
    const bool isWhole = method == TimerMethod::WholeFrames;
    page.calls.report("time", Data{"Int32Array", bytesOf(pairs)}, !isWhole);
    const Timed timed = page.sendChecked({}, "timing").timed(0);
    if (timed.isVoid)
        return false;
    batch.nanoseconds += timed.nanoseconds;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        BrowserFrame& frame = frameOf(runs[i]);
        if (timed.runs.size() != runs.size() || timed.runs[i].size() != (isWhole ? 1 : frame.spans.size()))
            throw Error("the page's reply is not what was asked for: it has other times");
        std::vector<double>& times = batch.runs.emplace_back(isWhole ? 1 : frame.steps);
        for (std::size_t span = 0; span < timed.runs[i].size(); ++span)
            times[isWhole ? 0 : frame.spans[span]] += timed.runs[i][span] / runs[i].count;
        if (isWhole || runs.size() == 1)
            frame.seconds = (isWhole ? times.front() : timed.nanoseconds / runs[i].count) / 1e9;
    }
    return true;
}

std::optional<Batch> BrowserDevice::time(std::span<const FrameRun> runs, TimerMethod method,
                                         const std::function<void(std::size_t)>& onRun) {
    // The page answers nothing while it times, so a long batch goes in parts. That also tells a hang from slow work.
    constexpr double partSeconds = 0.3;
    Batch batch;
    for (std::size_t start = 0, end = 0; start < runs.size(); start = end) {
        for (double expected = 0; end < runs.size() && expected < partSeconds; ++end)
            expected += frameOf(runs[end]).seconds.value_or(partSeconds) * runs[end].count;
        onRun(start);
        if (!timePart(runs.subspan(start, end - start), method, batch))
            return {};
    }
    return batch;
}

} // namespace toon::browser
