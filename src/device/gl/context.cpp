#include "device/gl/context.h"

#include "base/file_access.h"
#include "base/text.h"
#include "device/gl/egl.h"
#include "device/gl/window.h"

#include <algorithm>

namespace toon::gl {

std::vector<Candidate> listCandidates() {
    std::vector<Candidate> candidates = eglCandidates();
    candidates.push_back({"GLFW", true, [](Api api) { return openWindow(api, {}).context; }});
    return candidates;
}

Context chooseContext(const std::vector<Candidate>& candidates, const DeviceChoice& choice,
                      const std::vector<std::string>& gpuFiles) {
    const std::string wanted = lowercase(choice.selector);
    bool byNumber = false;
    for (std::size_t i = 0; i < candidates.size(); ++i)
        byNumber = byNumber || wanted == std::to_string(i);

    std::string missedHardware;
    const auto standingIn = [&](Context context) {
        const bool wasAsked =
            std::getenv("LIBGL_ALWAYS_SOFTWARE") != nullptr || std::getenv("GALLIUM_DRIVER") != nullptr;
        if (missedHardware.empty() && !gpuFiles.empty())
            missedHardware = gpuFiles.front() + ": no driver for it was found, or it may not be opened";
        context.device.standsInFor = wasAsked ? "" : missedHardware;
        return context;
    };
    const Candidate* software = nullptr;
    std::string tried;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Candidate& candidate = candidates[i];
        // Hardware that failed may yet open by another route.
        const bool isNeedless =
            software != nullptr && candidate.isFallback && missedHardware.empty() && gpuFiles.empty();
        if (isNeedless || (byNumber && wanted != std::to_string(i)))
            continue;
        try {
            Context context = candidate.open(choice.api);
            const DeviceInfo& device = context.device;
            if (wanted.empty() ? !device.software
                               : byNumber || contains(lowercase(device.renderer + "\n" + device.platform), wanted))
                return context;
            tried += fmt::format("\n  {} {}: {}", i, candidate.platform, device.renderer);
            if (!wanted.empty() || software != nullptr)
                continue;
            if (candidate.isHardware && missedHardware.empty())
                missedHardware = candidate.platform + ": its driver fell back to software";
            const bool isLastChance = i + 1 == candidates.size() || candidates[i + 1].isFallback;
            if (isLastChance && missedHardware.empty() && gpuFiles.empty())
                return context;
            software = &candidate;
        } catch (const Error& error) {
            if (byNumber)
                throw;
            tried += fmt::format("\n  {} {}: {}", i, candidate.platform, error.what());
            if (candidate.isHardware && missedHardware.empty())
                missedHardware = candidate.platform + ": " + error.what();
        }
    }
    if (software != nullptr)
        return standingIn(software->open(choice.api));
    if (!wanted.empty())
        throw Error({}, "no device matches '{}'; `toonbench devices` lists them{}", choice.selector, tried);
    throw Error({},
                "no OpenGL context could be made:{}\nOn Debian or Ubuntu, install libegl1, libegl-mesa0 and "
                "libgl1-mesa-dri. An NVIDIA card needs its driver's libEGL_nvidia; in a container, set "
                "NVIDIA_DRIVER_CAPABILITIES=graphics.",
                tried);
}

std::vector<std::string> findGpuFiles() {
    std::vector<std::string> gpuFiles;
    for (const std::string& name : namesIn("/dev/dri")) {
        if (name.starts_with("renderD"))
            gpuFiles.push_back("/dev/dri/" + name);
    }
    if (isPresent("/dev/nvidiactl"))
        gpuFiles.emplace_back("/dev/nvidiactl");
    return gpuFiles;
}

Context openContext(const DeviceChoice& choice) {
    return chooseContext(listCandidates(), choice, findGpuFiles());
}

} // namespace toon::gl
