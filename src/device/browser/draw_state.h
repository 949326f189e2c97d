#pragma once

#include "device/browser/calls.h"
#include "plan/frame_plan.h"

namespace toon::browser {

void addState(Calls& calls, const plan::DrawState& state, bool hasDepth);

} // namespace toon::browser
