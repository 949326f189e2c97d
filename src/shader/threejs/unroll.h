#pragma once

#include "shader/source.h"

namespace toon {

/// Writes out each loop between `#pragma unroll_loop_start` and `_end`, or after the older `#pragma unroll_loop`.
/// As in three.js, a loop that is not `for (int i = A; i < B; i++) {` with literal bounds stays a loop.
/// With `isGlsl1`, where a loop's index may pick a sampler, a loop over shadow maps needs no pragma.
Source unrollLoops(const Source& source, bool isGlsl1);

} // namespace toon
