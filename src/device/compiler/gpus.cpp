#include "device/compiler/gpus.h"

#include "base/choice.h"
#include "shader/gpu_names.h"

namespace toon::compiler {

const Gpu& gpuNamed(std::string_view name) {
    using enum Backend;
    constexpr std::string_view adreno = "Mesa's Freedreno; Android ships Qualcomm's own";
    constexpr std::string_view mali = "Mesa's Panfrost; Android ships Arm's own";
    static const std::array<Gpu, gpuNames.size()> gpus{{
        {gpuNames[0], Radv, "amdgpu", {"AMDGPU_GPU_ID=vangogh"}, "vangogh", "Mesa's RADV, which the Steam Deck ships"},
        {gpuNames[1], Radv, "amdgpu", {"AMDGPU_GPU_ID=navi31"}, "navi31", "Mesa's RADV; Windows ships AMD's own"},
        {gpuNames[2],
         Nouveau,
         "nouveau",
         {"NOUVEAU_CHIPSET=162", "NOUVEAU_USE_ZINK=0"},
         "nv162",
         "Mesa's Nouveau; NVIDIA's driver has its own"},
        {gpuNames[3],
         Asahi,
         "asahi",
         {"MESA_LOADER_DRIVER_OVERRIDE=asahi"},
         "apple m1",
         "Mesa's Asahi; macOS ships Apple's own"},
        {gpuNames[4], Freedreno, "freedreno", {"FD_GPU_ID=660", "FD_MESA_DEBUG=shaderdb"}, "660", adreno},
        {gpuNames[5], Freedreno, "freedreno", {"FD_GPU_ID=740", "FD_MESA_DEBUG=shaderdb"}, "740", adreno},
        {gpuNames[6], Panfrost, "panfrost", {"PAN_GPU_ID=7212"}, "mali-g52", mali},
        {gpuNames[7], Panfrost, "panfrost", {"PAN_GPU_ID=a867"}, "mali-g610", mali},
        {gpuNames[8], V3d, "v3d", {"V3D_DEBUG=precompile"}, "v3d 4.2", "Mesa's V3D, which the Raspberry Pi ships"},
    }};
    return gpus[choiceIndex(name, gpuNames, "gpu", {})];
}

} // namespace toon::compiler
