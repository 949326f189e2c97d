#include "device/open.h"

#include "base/process.h"
#include "device/gl/device.h"

namespace toon {

std::unique_ptr<Device> openDevice(const std::string& selector, Api api, const DeviceUse& use) {
    // With a worker on every core, llvmpipe's own threads would only take turns with them.
    if (use.workers >= usableCores())
        setenv("LP_NUM_THREADS", "0", 0);
    if (use.compilesCold)
        gl::disableShaderCaches();
    return std::make_unique<gl::GlDevice>(gl::openContext({selector, api}), use.isTimed ? 512 : 32);
}

std::vector<DeviceRoute> listRoutes() {
    std::vector<DeviceRoute> routes;
    for (const gl::Candidate& candidate : gl::listCandidates())
        routes.push_back({candidate.platform, candidate.isFallback});
    return routes;
}

} // namespace toon
