#include "measure/portraits.h"

#include "image/codec.h"
#include "measure/pool.h"
#include "plan/planner.h"

namespace toon {

void drawPortraits(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder, Results& results) {
    std::map<std::string, std::vector<std::size_t>> timed;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (results.cases[i].timing)
            timed[cases[i].variant->name].push_back(i);
    }
    // A sweep's first value is often its dullest.
    std::vector<std::size_t> chosen;
    chosen.reserve(timed.size());
    for (const auto& [name, own] : timed)
        chosen.push_back(own[own.size() / 3]);
    if (chosen.empty() || !results.cutShort.empty())
        return;
    Work work{chosen.size(), 1, run.timeoutSeconds()};
    work.start = [&] {
        const std::shared_ptr<Device> device = run.openDevice({});
        return [&, device, planner = std::make_shared<plan::Planner>(run.glsl)](std::size_t job) {
            return encodePng(device->load(planner->plan(cases[chosen[job]]))->render().image);
        };
    };
    work.done = [&](std::size_t job, const std::string& png) {
        CaseResult& result = results.cases[chosen[job]];
        writeFile(folder / (result.picture.images.actual = casePicture(result.id, "actual")), png);
    };
    // The times stand without a picture.
    work.lost = [](std::size_t, const std::string&) {};
    work.tick = [&] { run.progress("drawing each method"); };
    try {
        runWork(work);
    } catch (const DeviceGone&) {
        // As above.
    }
}

} // namespace toon
