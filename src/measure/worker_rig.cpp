#include "base/signals.h"
#include "base/stopwatch.h"
#include "measure/protocol.h"
#include "measure/rig.h"
#include "measure/worker.h"

#include <poll.h>

namespace toon {

TOON_WIRE(Prepared, failure, steps, shadedPixels, frameSeconds, framesPerSample, fewestFrames, compile,
          submissionSeconds)
TOON_WIRE(ChosenTimer, method, info, pixelUnits, paces)

namespace {

enum class Call : char { Device, Timer, Prepare, Sample, Quality, Release };

struct QualityRequest {
    const Case* source;
    Study::Quality region;
};

class Server {
public:
    Server(const RunOptions& run, const DeviceUse& use, std::optional<ChosenTimer> timer)
        : device(run.openDevice(use)), glsl(run.glsl), timer(std::move(timer)) {}

    std::string answer(std::string_view request) {
        const auto call = wire::take<Call>(request);
        if (call == Call::Device)
            return pack(device->info());
        if (!rig)
            rig = localRig(device, glsl, timer);
        switch (call) {
        case Call::Timer: return pack(rig->timer());
        case Call::Prepare: return pack(rig->prepare(unpack<Preparation>(request)));
        case Call::Sample: return pack(rig->sample(unpack<std::vector<Order>>(request)));
        case Call::Quality: {
            const auto [source, region] = unpack<QualityRequest>(request);
            return pack(rig->measureQuality(*source, region));
        }
        default: rig->release(); return pack(rig->timer());
        }
    }

private:
    std::shared_ptr<Device> device;
    GlslTarget glsl;
    std::optional<ChosenTimer> timer;
    std::unique_ptr<Rig> rig;
};

class WorkerRig final : public Rig {
public:
    WorkerRig(const RunOptions& run, const DeviceUse& use, std::optional<double> lastMoment) : run(run), use(use) {
        try {
            info = call<DeviceInfo>(Call::Device, true);
            if (!info.standsInFor.empty())
                throw Error({},
                            "a GPU could not be opened ({}), and the times of {} would say nothing about it; to time "
                            "that all the same, {}",
                            info.standsInFor, info.describe(),
                            run.browser ? "name a back end, as in --device chromium:gl"
                                        : "pass --device " + info.key());
            chosen = call<ChosenTimer>(Call::Timer, true);
        } catch (const OutOfTime&) {
            chosen.emplace();
        } catch (const WorkerLost& loss) {
            throw Error({}, "the device was lost while its timer was tested: {}", loss.what());
        }
        deadline = lastMoment;
    }

    [[nodiscard]] const DeviceInfo& device() const override { return info; }
    [[nodiscard]] const ChosenTimer& timer() const override { return *chosen; }
    [[nodiscard]] double seconds() const override {
        return clock.seconds() - excused - (worker ? worker->secondsExcused() : 0);
    }
    [[nodiscard]] std::string cutShort() const override { return gone; }

    Prepared prepare(const Preparation& preparation) override {
        try {
            return call<Prepared>(Call::Prepare, preparation);
        } catch (const WorkerLost& loss) {
            if (loss.cause == WorkerLost::Cause::Patience)
                return {{Status::Undecided}};
            return {{Status::Error, {{preparation.subject.source->variant->place, loss.what()}}}};
        }
    }

    std::optional<std::vector<PassTimes>> sample(const std::vector<Order>& orders) override {
        // All of these have been drawn before, so a first loss is more likely the machine's doing than theirs.
        for (bool isLastTry = false;; isLastTry = true) {
            try {
                return call<std::optional<std::vector<PassTimes>>>(Call::Sample, orders);
            } catch (const WorkerLost& loss) {
                if (isLastTry)
                    throw SubjectLost{loss.subject.value_or(0), loss.what()};
            }
        }
    }

    std::optional<Quality> measureQuality(const Case& source, Study::Quality region) override {
        try {
            return call<std::optional<Quality>>(Call::Quality, QualityRequest{&source, region});
        } catch (const WorkerLost&) {
            return {};
        }
    }

    void release() override {
        try {
            if (worker)
                chosen = call<ChosenTimer>(Call::Release, true);
        } catch (const WorkerLost&) {
            // Its frames went with it.
        }
    }

private:
    void dropWorker() {
        excused += worker->secondsExcused();
        worker.reset();
    }

    void awaitReply() {
        for (pollfd reply{worker->socket(), POLLIN, 0};;) {
            const int ready = poll(&reply, 1, 50);
            throwIfInterrupted();
            if (ready > 0)
                return;
            worker->throwIfLate(chosen ? run.timeoutSeconds() : std::max(run.timeoutSeconds(), 60.0));
            // Whoever set --timeout wants to know whether a case hangs, more than that the budget holds.
            if (deadline && seconds() > *deadline && !run.timeout) {
                dropWorker();
                throw OutOfTime();
            }
        }
    }

    template <typename Reply>
    Reply call(Call kind, const auto& arguments) {
        if (!gone.empty() || (deadline && seconds() > *deadline && kind != Call::Release))
            throw OutOfTime();
        for (;;) {
            if (!worker) {
                worker.emplace([&] {
                    return [server = std::make_shared<Server>(run, use, chosen)](std::string_view request) {
                        return server->answer(request);
                    };
                });
            }
            try {
                worker->send(pack(kind) + pack(arguments));
                awaitReply();
                auto reply = unpack<Reply>(worker->receive());
                retries.succeeded();
                return reply;
            } catch (const DeviceGone& error) {
                dropWorker();
                gone = error.what();
                throw OutOfTime();
            } catch (const WorkerLost& loss) {
                dropWorker();
                excused += loss.cause == WorkerLost::Cause::Timeout && chosen ? run.timeoutSeconds() : 0;
                if (!retries.allow(loss))
                    throw;
            }
        }
    }

    const RunOptions& run;
    DeviceUse use;
    Stopwatch clock;
    double excused = 0;
    std::optional<double> deadline;
    std::optional<Worker> worker;
    Retries retries;
    std::string gone;
    DeviceInfo info;
    std::optional<ChosenTimer> chosen;
};

} // namespace

std::unique_ptr<Rig> workerRig(const RunOptions& run, const DeviceUse& use, std::optional<double> deadline) {
    run.awaitDevice();
    return std::make_unique<WorkerRig>(run, use, deadline);
}

} // namespace toon
