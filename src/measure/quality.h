#pragma once

#include "device/device.h"
#include "plan/planner.h"
#include "results/results.h"

namespace toon {

/// Aliasing and flicker against supersampled renders, while the light turns slowly.
Quality measureQuality(Device& device, plan::Planner& planner, const Case& source, Study::Quality region);

/// What that costs, in frames of the case.
constexpr double framesForQuality = 70;

} // namespace toon
