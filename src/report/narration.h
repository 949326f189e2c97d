#pragma once

#include "results/results.h"

namespace toon {

/// Words the facts of every device's run: each case's message, the notes, and a study's conclusions.
void narrate(Results& results);

} // namespace toon
