#include "device/gl/driver.h"

#include "base/text.h"

#include <algorithm>

namespace toon::gl {
namespace {

bool loadedEs = false;
bool cachesAreOff = false;

std::string text(GLenum name) {
    const GLubyte* value = glGetString(name);
    return value == nullptr ? "" : reinterpret_cast<const char*>(value);
}

} // namespace

DeviceInfo loadDriver(Api api, GLADloadfunc lookUp, std::string platform) {
    loadedEs = api == Api::Gles;
    const int version = loadedEs ? gladLoadGLES2(lookUp) : gladLoadGL(lookUp);
    if (version < (loadedEs ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3)))
        throw Error(loadedEs ? "the driver is older than OpenGL ES 3.0" : "the driver is older than OpenGL 3.3");
    // On by default, and free to add noise to 8-bit targets.
    glDisable(GL_DITHER);
    if (!loadedEs)
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    const std::string renderer = text(GL_RENDERER);
    return {renderer,
            text(GL_VENDOR),
            text(GL_VERSION),
            std::string(apiNames[std::size_t(api)]),
            std::move(platform),
            isSoftware(renderer)};
}

bool isEs() {
    return loadedEs;
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void throwIfContextLost() {
    if (GLAD_GL_KHR_robustness == 0)
        return;
    if (const GLenum status = isEs() ? glGetGraphicsResetStatusKHR() : glGetGraphicsResetStatus();
        status != GL_NO_ERROR)
        throw DeviceLost(status == GL_GUILTY_CONTEXT_RESET);
}

void throwIfFailed(const Place& place, std::string_view doing) {
    throwIfContextLost();
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR)
        return;
    for (int flags = 0; flags < 8 && glGetError() != GL_NO_ERROR; ++flags) {
    }
    if (error == GL_OUT_OF_MEMORY)
        throw Error(place, "the device ran out of memory while {}", doing);
    throw Error(place, "the driver reported OpenGL error 0x{:04X} while {}", error, doing);
}

void disableShaderCaches() {
    cachesAreOff = true;
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("__GL_SHADER_DISK_CACHE", "0", 1);
}

bool compilesCold(const DeviceInfo& device) {
    return cachesAreOff && (contains(device.version, "Mesa") || contains(device.version, "NVIDIA"));
}

} // namespace toon::gl
