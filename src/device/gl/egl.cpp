#include "device/gl/egl.h"

#include "base/text.h"

#include <glad/egl.h>

#include <algorithm>

namespace toon::gl {
namespace {

[[noreturn]] void fail(std::string_view what) {
    throw Error({}, "{} (EGL error 0x{:04X})", what, eglGetError());
}

bool hasClientExtension(std::string_view name) {
    const char* names = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    return names != nullptr && std::ranges::count(split(names, ' '), name) > 0;
}

EGLContext createContext(EGLDisplay display, Api api) {
    const bool es = api == Api::Gles;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0)
        fail(es ? "the driver offers no OpenGL ES 3" : "the driver offers no desktop OpenGL; try --api gles");

    // Only a context that asks for it is told of a GPU reset, and not every driver can tell.
    for (const bool reportsResets : {true, false}) {
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3};
        if (!es)
            attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT});
        if (reportsResets)
            attributes.insert(attributes.end(),
                              {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET});
        attributes.push_back(EGL_NONE);
        if (EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data()))
            return context;
    }
    fail(es ? "the driver has no OpenGL ES 3.0 context" : "the driver has no OpenGL 3.3 core context");
}

Context open(EGLDisplay display, Api api, const std::string& platform) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
        fail("no driver could be started");
    // glad assumes EGL 1.0 until it is loaded again with an initialised display.
    gladLoaderLoadEGL(display);
    EGLContext context = createContext(display, api);
    std::shared_ptr<void> owner(context, [display](EGLContext dying) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, dying);
    });
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
        fail("the driver cannot render without a surface");
    return {loadDriver(api, eglGetProcAddress, platform), std::move(owner)};
}

template <typename Function>
Function clientFunction(std::string_view extension, const char* name) {
    return hasClientExtension(extension) ? reinterpret_cast<Function>(eglGetProcAddress(name)) : nullptr;
}

} // namespace

std::vector<Candidate> eglCandidates() {
    // With no display glad fails to find a version, but has loaded the library and these two functions by then.
    gladLoaderLoadEGL(EGL_NO_DISPLAY);
    if (eglQueryString == nullptr || eglGetProcAddress == nullptr)
        return {{"EGL", true, [](Api) -> Context { throw Error("libEGL.so.1 is missing"); }}};

    std::vector<Candidate> candidates;
    const auto add = [&](const std::string& name, bool isFallback, const std::function<EGLDisplay()>& display) {
        candidates.push_back({name, isFallback, [=](Api api) { return open(display(), api, name); }});
    };
    const auto getDisplay =
        clientFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("EGL_EXT_platform_base", "eglGetPlatformDisplayEXT");
    const auto queryDevices =
        clientFunction<PFNEGLQUERYDEVICESEXTPROC>("EGL_EXT_platform_device", "eglQueryDevicesEXT");
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint count = 0;
    if (getDisplay != nullptr && queryDevices != nullptr)
        queryDevices(EGLint(devices.size()), devices.data(), &count);
    const auto describe =
        clientFunction<const char* (*)(EGLDeviceEXT, EGLint)>("EGL_EXT_device_query", "eglQueryDeviceStringEXT");
    for (EGLint i = 0; i < count; ++i) {
        add(fmt::format("EGL device {}", i), false,
            [=] { return getDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr); });
        const char* extensions = describe == nullptr ? nullptr : describe(devices[i], EGL_EXTENSIONS);
        candidates.back().isHardware = extensions != nullptr && !contains(extensions, "EGL_MESA_device_software");
    }
    if (getDisplay != nullptr && hasClientExtension("EGL_MESA_platform_surfaceless"))
        add("EGL surfaceless", true, [=] { return getDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr); });
    add("EGL default display", true, [] { return eglGetDisplay(EGL_DEFAULT_DISPLAY); });
    return candidates;
}

} // namespace toon::gl
