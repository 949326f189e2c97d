#pragma once

#include "device/device.h"
#include "plan/layers.h"
#include "results/results.h"

namespace toon {

/// Finds the undefined operations that really happen in what a plan shows.
class Sanitizer {
public:
    /// One for each line and kind. Throws where the device cannot run the instrumented shaders.
    std::vector<UndefinedUse> run(Device& device, const plan::FramePlan& plan);

private:
    plan::SanitizedLayer::Programs programs{64};
};

} // namespace toon
