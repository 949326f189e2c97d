#pragma once

#include "plan/frame_plan.h"

namespace toon::plan {

/// A plan that gives the same picture, and also shows where a shader wrote NaN or infinity. It must not be timed.
/// `blendsFloats` is whether the device can blend into 32-bit float targets.
FramePlan withNanProbes(FramePlan plan, bool blendsFloats);

} // namespace toon::plan
