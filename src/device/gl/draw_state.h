#pragma once

#include "plan/frame_plan.h"

namespace toon::gl {

void applyState(const plan::DrawState& state, bool hasDepth);

} // namespace toon::gl
