#include "measure/devices.h"

#include "measure/pool.h"
#include "measure/protocol.h"
#include "measure/timer_trial.h"

#include <algorithm>

namespace toon {
namespace {

struct Tested {
    DeviceInfo device;
    TimerInfo timer;
};
TOON_WIRE(Tested, device, timer)

/// Drivers stay out of the main process, which forks workers later.
template <typename Task>
auto inWorker(const RunOptions& run, const Task& task) {
    decltype(task()) answer;
    Work work{1, 1, std::max(run.timeoutSeconds(), 60.0)};
    work.start = [&] { return [&](std::size_t) { return pack(task()); }; };
    work.done = [&](std::size_t, const std::string& reply) { answer = unpack<decltype(answer)>(reply); };
    work.lost = [](std::size_t, const std::string& why) { throw Error(why); };
    runWork(work);
    return answer;
}

} // namespace

TOON_WIRE(DeviceRoute, platform, isFallback)

std::vector<DeviceReport> surveyDevices(const RunOptions& run) {
    if (run.browser) {
        run.awaitDevice();
        const Tested found = inWorker(run, [&] {
            const auto device = run.openDevice({});
            return Tested{device->info(), chooseTimer(*device).info};
        });
        return {{0, found.device, found.timer}};
    }
    std::vector<DeviceReport> reports;
    for (const DeviceRoute& route : inWorker(run, listRoutes)) {
        run.progress("testing " + route.platform);
        DeviceReport report{reports.size(), {.platform = route.platform}};
        try {
            const Tested found = inWorker(run, [&] {
                const auto device = openDevice(std::to_string(report.number), run.glsl.api, {});
                const auto isThis = [&](const DeviceReport& known) {
                    return known.device.renderer == device->info().renderer;
                };
                const bool isKnown = route.isFallback && std::ranges::any_of(reports, isThis);
                return Tested{device->info(), isKnown ? TimerInfo() : chooseTimer(*device).info};
            });
            report.device = found.device;
            report.timer = found.timer;
        } catch (const Error& error) {
            report.fault = error.what();
        }
        reports.push_back(std::move(report));
    }
    return reports;
}

DeviceInfo chosenDevice(const RunOptions& run) {
    run.awaitDevice();
    return inWorker(run, [&] { return DeviceInfo(run.openDevice({})->info()); });
}

} // namespace toon
