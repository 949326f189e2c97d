#pragma once

#include <string>
#include <vector>

namespace toon::compiler {

/// Mesa's compilers, each of which words its figures in its own way.
enum class Backend { Radv, Nouveau, Asahi, Freedreno, Panfrost, V3d };

/// How to have Mesa compile for a GPU that is not there.
struct Gpu {
    std::string_view name;
    Backend backend{};
    /// Stands in for the kernel's driver: libSHIM_noop_drm_shim.so.
    std::string_view shim;
    std::vector<std::string> environment;
    /// In the renderer's name, in lower case, if the shim did its work.
    std::string_view mark;
    /// Whose compiler it is.
    std::string_view compiler;

    /// Debian builds these drivers' shims for arm64 alone.
    [[nodiscard]] bool isEmulated() const { return backend == Backend::Panfrost || backend == Backend::V3d; }
};

/// Throws for a name that is none of `gpuNames`.
const Gpu& gpuNamed(std::string_view name);

} // namespace toon::compiler
