#include "measure/stability.h"

#include "image/codec.h"
#include "measure/inspect.h"
#include "measure/pool.h"
#include "measure/protocol.h"

#include <algorithm>
#include <numeric>

namespace toon {

void refuseUnstable(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder, std::size_t workers,
                    Results& results) {
    std::vector<std::size_t> wanted;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (results.cases[i].picture.canBeAccepted)
            wanted.push_back(i);
    }
    if (wanted.empty())
        return;
    Work work{wanted.size(), std::min(workers, (wanted.size() + 3) / 4), run.timeoutSeconds()};
    work.start = [&] {
        const std::shared_ptr<Device> device = run.openDevice({.workers = work.workers});
        return [&, device, planner = std::make_shared<plan::Planner>(run.glsl)](std::size_t job) {
            const Case& source = cases[wanted[job]];
            const Image first = loadImage(folder / casePicture(source.id, "actual"));
            const Image second = inspect(*device, planner->plan(source)).image;
            const auto a = first.pixels();
            const auto b = second.pixels();
            return pack(a.size() != b.size() ? a.size()
                                             : std::inner_product(a.begin(), a.end(), b.begin(), std::size_t{0},
                                                                  std::plus(), std::not_equal_to()));
        };
    };
    const auto refuse = [&](std::size_t job, Status how, const Diagnostics& why) {
        CaseResult& result = results.cases[wanted[job]];
        result.picture.canBeAccepted = false;
        result.outcome = how;
        result.fail(how, why);
    };
    work.done = [&](std::size_t job, const std::string& reply) {
        if ((results.cases[wanted[job]].picture.unstablePixels = unpack<std::size_t>(reply)) > 0)
            refuse(job, Status::Fail, {});
    };
    work.lost = [&](std::size_t job, const std::string& why) {
        refuse(job, Status::Error, {{cases[wanted[job]].variant->place, why}});
    };
    work.tick = [&] { run.progress("drawing the new pictures again"); };
    runWork(work);
}

} // namespace toon
