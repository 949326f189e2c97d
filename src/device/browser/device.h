#pragma once

#include "base/stopwatch.h"
#include "device/browser/store.h"

namespace toon::browser {

/// WebGL 2 in whatever page the relay holds.
class BrowserDevice final : public Device {
public:
    /// If the browser draws in software, it stands in for `missedGpu`.
    BrowserDevice(const std::string& channel, std::function<void(double)> onWait, const std::string& missedGpu);

    [[nodiscard]] const DeviceInfo& info() const override { return page.description.device; }
    [[nodiscard]] Abilities abilities() const override;
    std::unique_ptr<Frame> load(const plan::FramePlan& plan) override;
    std::optional<Batch> time(std::span<const FrameRun> runs, TimerMethod method,
                              const std::function<void(std::size_t)>& onRun) override;
    [[nodiscard]] double seconds() const override { return clock.seconds(); }

private:
    bool timePart(std::span<const FrameRun> runs, TimerMethod method, Batch& batch);

    Stopwatch clock;
    Page page;
    std::optional<Store> store;
};

} // namespace toon::browser
