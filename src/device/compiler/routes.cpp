#include "device/compiler/routes.h"

#include "base/digest.h"
#include "base/embedded.h"
#include "base/file_access.h"
#include "base/process.h"
#include "base/text.h"
#include "device/compiler/trees.h"

#include <unistd.h>

namespace toon::compiler {
namespace {

constexpr std::string_view glProbeSource = "device/compiler/probes/gles.c";

Route routeOf(const Gpu& gpu, std::vector<std::string> command, const fs::path& library,
              const std::vector<std::string>& settings) {
    std::vector<std::string> environment;
    for (char** entry = environ; *entry != nullptr; ++entry)
        environment.emplace_back(*entry, std::string_view(*entry).substr(0, std::string_view(*entry).find('=')).size());
    // With a cache or with threads, some compilers say nothing. Some drivers stop short of 3.3 only for features
    // that no pass uses.
    environment.insert(environment.end(),
                       {"MESA_SHADER_CACHE_DISABLE=true", "GALLIUM_THREAD=0", "MESA_GL_VERSION_OVERRIDE=3.3",
                        "MESA_GLSL_VERSION_OVERRIDE=330", "VK_LOADER_LAYERS_DISABLE=~all~", "NODEVICE_SELECT=1"});
    environment.insert(environment.end(), gpu.environment.begin(), gpu.environment.end());
    environment.insert(environment.end(), settings.begin(), settings.end());
    return {&gpu, std::move(command), std::move(environment), library.native() + fileStamp(library)};
}

/// Makes the loader take Mesa's driver in this tree, and no other.
std::string driverIn(const fs::path& root, const Gpu& gpu) {
    if (gpu.backend != Backend::Radv)
        return "__EGL_VENDOR_LIBRARY_FILENAMES=" + (root / "usr/share/glvnd/egl_vendor.d/50_mesa.json").native();
    const fs::path folder = root / "usr/share/vulkan/icd.d";
    std::vector<std::string> files;
    for (const std::string& name : namesIn(folder)) {
        if (name.starts_with("radeon_icd"))
            files.push_back(folder / name);
    }
    return "VK_ICD_FILENAMES=" + (files.empty() ? folder.native() + "/absent.json" : join(files, ":"));
}

fs::path emulatedProbe(const fs::path& emulator, const fs::path& tree) {
    fs::path probe = tree.parent_path() / ("probe-" + probeVersion());
    if (isFile(probe))
        return probe;
    const ScratchFolder scratch(tree.parent_path());
    writeFile(scratch.path() / "probe.c", embeddedFile(glProbeSource));
    const ProcessResult built = runProcess(
        {emulator, "-L", tree, tree / "usr/bin/tcc", "-o", scratch.path() / "probe", scratch.path() / "probe.c"},
        {"LD_PRELOAD", "LD_LIBRARY_PATH"});
    if (built.status != 0)
        throw Error({tree}, "cannot build the probe in this tree: {}", trim(built.err));
    fs::rename(scratch.path() / "probe", probe);
    return probe;
}

} // namespace

std::string probeVersion() {
    return Hasher().add(embeddedFile(glProbeSource), embeddedFile("device/compiler/probes/radv.cpp")).digest().hex();
}

std::vector<Route> routesTo(const Gpu& gpu, const fs::path& probes) {
    const fs::path probe = probes / (gpu.backend == Backend::Radv ? "toonbench-probe-vulkan" : "toonbench-probe-gl");
    const std::string shim = fmt::format("lib{}_noop_drm_shim.so", gpu.shim);
    std::vector<Route> routes;

    for (const fs::path folder : {"/usr/lib/" TOONBENCH_MULTIARCH, "/usr/lib64"}) {
        if (isFile(folder / shim))
            routes.push_back(
                routeOf(gpu, {probe}, folder / shim, {driverIn("/", gpu), "LD_PRELOAD=" + (folder / shim).native()}));
        // An older RADV needs no shim. It takes either name for the first RDNA 3 chip, by its age.
        if (const fs::path radv = folder / "libvulkan_radeon.so"; gpu.backend == Backend::Radv && isFile(radv)) {
            for (const std::string_view family : {gpu.mark == "navi31" ? "gfx1100" : "", gpu.mark.data()}) {
                if (!family.empty())
                    routes.push_back(
                        routeOf(gpu, {probe}, radv, {driverIn("/", gpu), fmt::format("RADV_FORCE_FAMILY={}", family)}));
            }
        }
    }

    const fs::path native = treeFolder("amd64");
    const fs::path tree = gpu.isEmulated() ? treeFolder("arm64") : native;
    const fs::path libraries = tree / "usr/lib" / (gpu.isEmulated() ? "aarch64-linux-gnu" : "x86_64-linux-gnu");
    if (!isFile(libraries / shim) || !isPresent(native))
        return routes;
    // A list of preloads is split at spaces, which the cache's path may hold. A bare name is looked for in `libraries`.
    std::vector<std::string> command{
        libraries / "ld-linux-x86-64.so.2", "--library-path", libraries, "--preload", shim, probe};
    if (gpu.isEmulated()) {
        const fs::path emulator = native / "usr/bin/qemu-aarch64";
        command = {emulator, "-L", tree, "-E", "LD_PRELOAD=" + shim, "-E", "LD_LIBRARY_PATH=" + libraries.native()};
        try {
            command.push_back(emulatedProbe(emulator, tree));
        } catch (const std::runtime_error& error) {
            // A cache that cannot be written costs this route alone.
            return routes.empty() ? throw Error(error.what()) : routes;
        }
    }
    routes.push_back(routeOf(gpu, std::move(command), libraries / shim, {driverIn(tree, gpu)}));
    return routes;
}

} // namespace toon::compiler
