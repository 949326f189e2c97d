#pragma once

#include "device/gl/bindings.h"
#include "device/gl/handle.h"
#include "shader/source.h"

namespace toon::gl {

struct Program : Interface {
    ProgramHandle handle;
    double compileMilliseconds = 0;
};

/// Throws with the user's file and line. `place` takes the blame for what has no line.
Program linkProgram(const Source& vertex, const Source& fragment, const Place& place);

} // namespace toon::gl
