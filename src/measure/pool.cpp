#include "measure/pool.h"

#include "base/signals.h"
#include "base/wire.h"
#include "measure/worker.h"

#include <poll.h>

#include <algorithm>
#include <list>

namespace toon {
namespace {

/// A worker, and the jobs [next, end) that are left to it. It is busy with `next`.
struct Lane {
    std::size_t next = 0;
    std::size_t end = 0;
    std::optional<Worker> worker;
    Retries retries;
};

class Pool {
public:
    explicit Pool(const Work& work) : work(work) {
        const std::size_t count = std::min(work.workers, work.jobs);
        for (std::size_t i = 0; i < count; ++i) {
            Lane& lane = lanes.emplace_back();
            lane.next = work.jobs * i / count;
            lane.end = work.jobs * (i + 1) / count;
            proceed(lane);
        }
    }

    void run() {
        while (!lanes.empty()) {
            std::vector<pollfd> sockets;
            for (const Lane& lane : lanes)
                sockets.push_back({lane.worker->socket(), POLLIN, 0});
            poll(sockets.data(), sockets.size(), 250);
            throwIfInterrupted();
            auto ready = sockets.begin();
            for (Lane& lane : lanes)
                attend(lane, (ready++)->revents != 0);
            lanes.remove_if([](const Lane& lane) { return lane.next == lane.end; });
            work.tick();
        }
    }

private:
    void proceed(Lane& lane) {
        if (lane.next == lane.end) {
            Lane& fullest = *std::ranges::max_element(lanes, {}, [](const Lane& each) { return each.end - each.next; });
            lane.end = fullest.end;
            lane.next = fullest.end -= (fullest.end - fullest.next) / 2;
        }
        if (lane.next == lane.end)
            return;
        if (!lane.worker) {
            lane.worker.emplace([&] {
                return [handler = work.start()](std::string_view job) { return handler(unpack<std::size_t>(job)); };
            });
        }
        lane.worker->send(pack(lane.next));
    }

    void attend(Lane& lane, bool hasReplied) {
        try {
            if (!hasReplied) {
                lane.worker->throwIfLate(work.timeoutSeconds);
                return;
            }
            const std::string reply = lane.worker->receive();
            const std::size_t job = lane.next++;
            lane.retries.succeeded();
            proceed(lane);
            work.done(job, reply);
        } catch (const WorkerLost& loss) {
            lane.worker.reset();
            if (!lane.retries.allow(loss))
                work.lost(lane.next++, loss.what());
            proceed(lane);
        }
    }

    const Work& work;
    std::list<Lane> lanes;
};

} // namespace

void runWork(const Work& work) {
    Pool(work).run();
}

} // namespace toon
