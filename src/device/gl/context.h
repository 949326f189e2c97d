#pragma once

#include "device/gl/driver.h"

#include <functional>
#include <memory>

namespace toon::gl {

/// A current OpenGL context with no visible window. A process has one at a time.
struct Context {
    DeviceInfo device;
    /// Destroys the context.
    std::shared_ptr<void> owner;
};

/// One way to get a context.
struct Candidate {
    std::string platform;
    /// Only another route to the devices before it, so it is not tried once one of those works.
    bool isFallback = false;
    std::function<Context(Api)> open;
    /// The driver lists it as a GPU.
    bool isHardware = false;
};

/// EGL's devices, its surfaceless and default displays, then GLFW. `--device N` indexes this list.
std::vector<Candidate> listCandidates();

struct DeviceChoice {
    /// A position in that list, or else a part of a renderer's or platform's name. Empty picks hardware before
    /// software.
    std::string selector;
    Api api = Api::Gl;
};

/// Throws, with what each candidate lacked, if none fits. `gpuFiles` are the kernel's nodes for GPUs, which show a
/// card that no driver lists.
Context chooseContext(const std::vector<Candidate>& candidates, const DeviceChoice& choice,
                      const std::vector<std::string>& gpuFiles);

std::vector<std::string> findGpuFiles();

Context openContext(const DeviceChoice& choice = {});

} // namespace toon::gl
