#pragma once

#include <array>
#include <string_view>

namespace toon {

/// The GPUs whose compilers can say what a shader costs.
constexpr std::array<std::string_view, 9> gpuNames{"steam-deck", "radeon-rdna3", "nvidia-turing",
                                                   "apple-m1",   "adreno-660",   "adreno-740",
                                                   "mali-g52",   "mali-g610",    "raspberry-pi-4"};

} // namespace toon
