// toonbench-draw-only SUITE: draws and reads back every case on every core, and does nothing else. `check` cannot
// be faster than this.
#include "base/process.h"
#include "device/open.h"
#include "measure/pool.h"
#include "plan/planner.h"

int main(int argc, char** argv) try {
    using namespace toon;
    const Suite suite = loadSuite(argc > 1 ? argv[1] : "suite.toml");
    Work work{suite.cases.size(), usableCores()};
    work.start = [&]() -> Work::Handler {
        const std::shared_ptr<Device> device = openDevice("", Api::Gl, {work.workers});
        return [&, device, planner = std::make_shared<plan::Planner>()](std::size_t job) {
            return hexColour(device->load(planner->plan(suite.cases[job]))->render().image.at(0, 0));
        };
    };
    work.done = [](std::size_t, const std::string&) {};
    work.lost = [](std::size_t, const std::string& why) { throw Error(why); };
    runWork(work);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
