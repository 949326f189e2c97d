#pragma once

#include "device/device.h"
#include "results/results.h"

namespace toon {

struct Inspection {
    Image image;
    /// The first place where a shader wrote NaN or infinity.
    std::optional<BadValues> badValues;
    /// Those pixels, if they are in a target of the frame's size.
    std::vector<Point> points;
    bool isNanUnchecked = false;
};

/// Draws the plan, and looks for NaN and infinity wherever the device has the float targets for that.
Inspection inspect(Device& device, const plan::FramePlan& plan);

} // namespace toon
