#pragma once

#include "base/error.h"
#include "device/device.h"

#include <glad/gl.h>

// Questions to the current context.
namespace toon::gl {

/// Loads the functions of the current context, and describes it.
DeviceInfo loadDriver(Api api, GLADloadfunc lookUp, std::string platform);

bool isEs();
GLint integer(GLenum name);

/// Throws DeviceLost.
void throwIfContextLost();

/// Throws for any error that the driver has recorded. `doing` completes "while ...".
void throwIfFailed(const Place& place, std::string_view doing);

/// Turns off the shader caches of the drivers that have a switch. Call it before the first context.
void disableShaderCaches();
/// They were turned off, and this driver is one that has a switch.
bool compilesCold(const DeviceInfo& device);

} // namespace toon::gl
