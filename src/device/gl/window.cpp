#include "device/gl/window.h"

#include <GLFW/glfw3.h>

namespace toon::gl {
namespace {

[[noreturn]] void fail() {
    const char* description = nullptr;
    glfwGetError(&description);
    throw Error({}, "cannot open a window: {}", description == nullptr ? "GLFW gave no reason" : description);
}

} // namespace

Window openWindow(Api api, const std::string& title) {
    if (glfwInit() == GLFW_FALSE)
        fail();
    std::shared_ptr<void> owner(nullptr, [](void*) { glfwTerminate(); });
    const bool es = api == Api::Gles;
    glfwWindowHint(GLFW_VISIBLE, title.empty() ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, es ? GLFW_FALSE : GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(1200, 760, title.c_str(), nullptr, nullptr);
    if (window == nullptr)
        fail();
    glfwMakeContextCurrent(window);
    return {{loadDriver(api, glfwGetProcAddress, "GLFW"), std::move(owner)}, window};
}

} // namespace toon::gl
