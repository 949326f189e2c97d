#pragma once

#include "device/gl/context.h"
#include "device/gl/frame.h"

namespace toon::gl {

/// OpenGL 3.3 core or OpenGL ES 3.0. A process has one at a time.
class GlDevice final : public Device {
public:
    explicit GlDevice(Context context, std::size_t programsKept = 32)
        : context(std::move(context)), store(programsKept) {}

    [[nodiscard]] const DeviceInfo& info() const override { return context.device; }
    [[nodiscard]] Abilities abilities() const override;
    std::unique_ptr<Frame> load(const plan::FramePlan& plan) override { return loadGl(plan); }
    std::optional<Batch> time(std::span<const FrameRun> runs, TimerMethod method,
                              const std::function<void(std::size_t)>& onRun) override;
    [[nodiscard]] double seconds() const override { return clock.seconds(); }

    std::unique_ptr<GlFrame> loadGl(const plan::FramePlan& plan) { return std::make_unique<GlFrame>(store, plan); }

private:
    Stopwatch clock;
    Context context;
    Store store;
    std::map<TimerMethod, Timer> timers;
};

} // namespace toon::gl
