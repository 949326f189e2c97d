#pragma once

#include <string>
#include <vector>

namespace toon {

constexpr std::string_view webGlPlatform = "WebGL 2";

struct DeviceInfo {
    std::string renderer;
    std::string vendor;
    std::string version;
    std::string api;
    /// How the context was made: "EGL device 0", "GLFW", "WebGL 2".
    std::string platform;
    bool software = false;
    /// The hardware that could not be opened, where this software renderer stands in for it unasked.
    std::string standsInFor;

    /// The renderer, and whether it is software.
    [[nodiscard]] std::string describe() const;
    /// A file name for the device that outlasts driver updates: "llvmpipe", "nvidia-geforce-rtx-4090".
    [[nodiscard]] std::string key() const;
};

bool isSoftware(std::string_view renderer);

} // namespace toon
