#include "suite/built_in.h"

#include "base/process.h"

namespace toon {

fs::path builtInSuites() {
    const fs::path installed = (programFolder() / TOONBENCH_DATA_FROM_PROGRAM / "shaders").lexically_normal();
    return fs::exists(installed) ? installed : fs::path(TOONBENCH_SOURCE_DIR) / "shaders";
}

} // namespace toon
