#pragma once

#include "results/results.h"

namespace toon {

/// Release 0.1.0 stored some facts only inside its sentences, and no identity. This recovers them, once, on reading.
void migrateFromFirstRelease(Results& results);

} // namespace toon
