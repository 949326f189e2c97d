#include "view/viewer.h"

#include "device/gl/window.h"
#include "report/wording.h"
#include "view/controls.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace toon {
namespace {

class Interface {
public:
    Interface(GLFWwindow* window, Api api) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplGlfw_InitForOpenGL(window, true);
        ImGui_ImplOpenGL3_Init(api == Api::Gles ? "#version 300 es" : "#version 330 core");
    }
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
};

/// Keys come by callback, since a press and its release can both fall between two slow frames.
void onKey(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (action == GLFW_RELEASE || ImGui::GetIO().WantTextInput)
        return;
    if (key == GLFW_KEY_Q || key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    handleKey(*static_cast<ViewModel*>(glfwGetWindowUserPointer(window)), key);
}

} // namespace

void runViewer(const ViewerOptions& options) {
    const gl::Window window = gl::openWindow(options.glsl.api, "toonbench");
    ViewModel model(options, window.context);
    glfwSetWindowUserPointer(window.handle, &model);
    glfwSetKeyCallback(window.handle, onKey);
    const Interface interface(window.handle, options.glsl.api);
    glfwSwapInterval(1);

    std::string title;
    std::string errors;
    while (glfwWindowShouldClose(window.handle) == GLFW_FALSE) {
        glfwWaitEventsTimeout(1.0 / 120);
        model.update();
        if (std::exchange(errors, model.errors()) != model.errors() && !errors.empty())
            fmt::print(stderr, "{}\n", printable(errors));

        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        const std::string shown = fmt::format("toonbench: {}{}", model.original().id, errors.empty() ? "" : " (error)");
        drawControls(model);
        ImGui::Render();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glBindSampler(0, 0);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window.handle);
        if (std::exchange(title, shown) != shown)
            glfwSetWindowTitle(window.handle, title.c_str());
    }
}

} // namespace toon
