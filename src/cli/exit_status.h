#pragma once

namespace toon {

enum ExitStatus { exitClean = 0, exitRegressed = 1, exitCannotRun = 2, exitUndecided = 3, exitInterrupted = 130 };

} // namespace toon
