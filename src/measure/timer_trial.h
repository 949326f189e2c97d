#pragma once

#include "device/device.h"
#include "results/results.h"

namespace toon {

struct ChosenTimer {
    TimerMethod method = TimerMethod::WallClock;
    TimerInfo info;
    /// The size of the trial's pixel workload, and the seconds that it has taken over the run.
    int pixelUnits = 1;
    std::vector<double> paces;
};

/// Tries each of the device's methods, the least intrusive first, and returns the first that reads true. If none
/// does it returns the last, and `info.isProven()` is false.
ChosenTimer chooseTimer(Device& device);

} // namespace toon
