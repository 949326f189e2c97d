#pragma once

#include "device/device.h"

namespace toon {

/// By the wall clock, from an idle device to an idle device. A run that was disturbed is drawn again.
double secondsToDraw(Device& device, FrameRun run, TimerMethod method);

struct Batching {
    /// How many frames make a sample long enough to time.
    int frames = 1;
    double frameSeconds = 0;
};

/// `seconds` is what one warm frame has just taken.
Batching batchingFor(Device& device, Frame& frame, TimerMethod method, double seconds);

} // namespace toon
