#include "measure/batching.h"

#include <algorithm>
#include <cmath>

namespace toon {

double secondsToDraw(Device& device, FrameRun run, TimerMethod method) {
    constexpr int mostGoes = 4;
    for (int go = 1;; ++go) {
        const double start = device.seconds();
        if (const auto batch = device.time(std::array{run}, method, [](std::size_t) {}))
            return batch->nanoseconds / 1e9;
        if (go == mostGoes)
            return device.seconds() - start;
    }
}

Batching batchingFor(Device& device, Frame& frame, TimerMethod method, double seconds) {
    const bool isWhole = method == TimerMethod::WholeFrames;
    // A fenced frame stands alone already. An unfenced one must outlast its submission, or the GPU idles and slows.
    const double wanted = isWhole ? device.abilities().shortestSample : (isFenced(method) ? 0.0002 : 0.002);
    const int mostFrames = isWhole ? 4096 : 256;
    Batching batching{1, seconds};
    while (seconds < wanted && batching.frames < mostFrames) {
        // A browser's samples are long, so the last step is reckoned rather than drawn.
        if (isWhole && seconds > wanted / 4)
            return {int(std::ceil(batching.frames * wanted / seconds)), batching.frameSeconds};
        seconds = secondsToDraw(device, {&frame, batching.frames *= isWhole ? 4 : 2}, method);
        batching.frameSeconds = seconds / batching.frames;
    }
    return batching;
}

} // namespace toon
