#pragma once

#include "measure/options.h"

namespace toon {

struct DeviceReport {
    std::size_t number = 0;
    DeviceInfo device;
    TimerInfo timer;
    /// Why it gave no context.
    std::string fault;
};

/// Opens every way to a context in a worker, and tests the timer of each device. A fallback that leads to a device
/// which is listed already gets no timer test of its own. A browser that --device names is tested alone.
std::vector<DeviceReport> surveyDevices(const RunOptions& run);

/// The device that these options choose. Throws if there is none.
DeviceInfo chosenDevice(const RunOptions& run);

} // namespace toon
