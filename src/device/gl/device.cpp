#include "device/gl/device.h"

namespace toon::gl {

Abilities GlDevice::abilities() const {
    Abilities abilities{.blendsFloats = !isEs() || GLAD_GL_EXT_float_blend != 0, .compilesCold = compilesCold(info())};
    for (std::size_t i = 0; i <= std::size_t(TimerMethod::WallClock); ++i) {
        if (counterBits(TimerMethod(i)) > 0)
            abilities.timers.push_back(TimerMethod(i));
    }
    return abilities;
}

std::optional<Batch> GlDevice::time(std::span<const FrameRun> runs, TimerMethod method,
                                    const std::function<void(std::size_t)>& onRun) {
    Timer& timer = timers.try_emplace(method, method).first->second;
    glFinish();
    const Stopwatch wall;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        onRun(i);
        for (int count = 0; count < runs[i].count; ++count) {
            static_cast<GlFrame*>(runs[i].frame)->draw(&timer);
            // Otherwise a tiled GPU's driver may drop this frame when the next one clears its targets.
            glFlush();
        }
    }
    glFinish();
    Batch batch{.nanoseconds = wall.nanoseconds()};
    const auto spans = timer.collect();
    throwIfFailed({}, "timing");
    if (!spans)
        return {};
    auto span = spans->begin();
    for (const FrameRun& run : runs) {
        const GlFrame& frame = *static_cast<GlFrame*>(run.frame);
        std::vector<double>& times = batch.runs.emplace_back(frame.stepCount());
        for (int count = 0; count < run.count; ++count) {
            for (const std::size_t step : frame.spanSteps())
                times[step] += *span++ / run.count;
        }
    }
    return batch;
}

} // namespace toon::gl
