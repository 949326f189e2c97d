#pragma once

#include "device/gl/context.h"

namespace toon::gl {

/// libEGL is loaded at run time, so that the program starts, and can say so, where it is missing.
std::vector<Candidate> eglCandidates();

} // namespace toon::gl
