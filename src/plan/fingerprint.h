#pragma once

#include "plan/frame_plan.h"

namespace toon::plan {

/// Covers everything that can reach the GPU, and nothing else. Plans with one fingerprint are the same work.
Digest fingerprint(const FramePlan& plan);

} // namespace toon::plan
