#pragma once

#include "measure/timer_trial.h"

namespace toon {

/// Watches a device that may throttle, by timing the same work every second and a half. It keeps what it finds in
/// `chosen`.
class PaceWatch {
public:
    PaceWatch(Device& device, ChosenTimer& chosen);

    /// Takes a reading, if one is due.
    void look();

private:
    void read();

    Device& device;
    ChosenTimer& chosen;
    std::unique_ptr<Frame> frame;
    double lastLook = 0;
};

} // namespace toon
