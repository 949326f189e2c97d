#include "measure/pace.h"

#include "measure/batching.h"
#include "measure/workloads.h"
#include "stats/estimate.h"

#include <algorithm>

namespace toon {
namespace {

/// Heat slows a device for long, and a neighbour for a moment. So it takes this many slow readings in a row.
constexpr std::size_t streak = 5;

} // namespace

PaceWatch::PaceWatch(Device& device, ChosenTimer& chosen) : device(device), chosen(chosen) {
    if (!device.abilities().mayThrottle)
        return;
    frame = Workloads(device).onceAndTwice(Load::Pixels, chosen.pixelUnits);
    secondsToDraw(device, {frame.get()}, chosen.method);
    while (chosen.paces.size() < streak)
        read();
}

void PaceWatch::read() {
    chosen.paces.push_back(secondsToDraw(device, {frame.get(), 2}, chosen.method));
    lastLook = device.seconds();
}

void PaceWatch::look() {
    if (!frame || device.seconds() - lastLook < 1.5)
        return;
    read();
    const std::vector<double>& paces = chosen.paces;
    const double first = median(std::vector(paces.begin(), paces.begin() + streak));
    const double lately = std::ranges::min(std::span(paces).last(streak));
    chosen.info.slowdown = std::max(chosen.info.slowdown, lately / std::max(first, 1e-9) - 1);
}

} // namespace toon
