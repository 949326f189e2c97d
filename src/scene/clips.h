#pragma once

#include "scene/model.h"

namespace toon {

/// Moves the nodes to where the clip has them at this time. The clip loops.
void playClip(const Clip& clip, double seconds, std::vector<Node>& nodes);

} // namespace toon
