#pragma once

#include "device/gl/context.h"

struct GLFWwindow;

namespace toon::gl {

struct Window {
    Context context;
    GLFWwindow* handle = nullptr;
};

/// With no title the window stays hidden, and serves only for its context.
Window openWindow(Api api, const std::string& title);

} // namespace toon::gl
