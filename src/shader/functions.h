#pragma once

#include "shader/source.h"

namespace toon {

/// Blanks the functions that main() never reaches.
void dropUncalledFunctions(Source& source);

} // namespace toon
