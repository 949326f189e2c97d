#include "measure/rig.h"

#include "measure/batching.h"
#include "measure/pace.h"
#include "measure/quality.h"
#include "measure/worker.h"

#include <numeric>

namespace toon {
namespace {

Case caseOf(const Subject& subject) {
    if (subject.study == nullptr && !subject.isTwin)
        return *subject.source;
    return subject.source->with([&](Variant& variant) {
        variant.scene.size /= subject.shrink;
        for (PassSpec& pass : variant.passes) {
            if (subject.isTwin)
                pass.defines["TOONBENCH_TWIN"] = {"1", pass.place};
            if (subject.study == nullptr)
                continue;
            for (const auto& [name, define] : subject.study->inputs[subject.input].second)
                pass.defines[name] = define;
            pass.uniforms[subject.study->repeatUniform] = {.numbers = {subject.repeats}, .place = pass.place};
        }
    });
}

class LocalRig final : public Rig {
public:
    LocalRig(std::shared_ptr<Device> opened, GlslTarget glsl, std::optional<ChosenTimer> timer)
        : gpu(std::move(opened)), planner(glsl), chosen(timer ? std::move(*timer) : chooseTimer(*gpu)),
          pace(*gpu, chosen) {}

    [[nodiscard]] const DeviceInfo& device() const override { return gpu->info(); }
    [[nodiscard]] const ChosenTimer& timer() const override { return chosen; }
    [[nodiscard]] double seconds() const override { return gpu->seconds(); }
    void release() override { frames.clear(); }

    Prepared prepare(const Preparation& preparation) override {
        Prepared prepared;
        prepared.failure = attempt([&] {
            const plan::FramePlan plan = planner.plan(caseOf(preparation.subject));
            std::unique_ptr<Frame> frame = gpu->load(plan);
            beat({}, preparation.patienceSeconds);
            warmUp(*frame, plan, prepared);
            if (chosen.method != TimerMethod::WholeFrames || plan.stepNames.size() == 1)
                prepared.steps = plan.stepNames;
            if (chosen.method == TimerMethod::WholeFrames)
                prepared.submissionSeconds = secondsToSubmit(plan);
            // Last, since counting makes some drivers compile the program once more.
            prepared.shadedPixels = preparation.countsPixels ? frame->countShadedPixels()
                                                             : std::vector<std::uint64_t>(plan.stepNames.size());
            frames[preparation.subject] = std::move(frame);
        });
        return prepared;
    }

    std::optional<std::vector<PassTimes>> sample(const std::vector<Order>& orders) override {
        pace.look();
        std::vector<FrameRun> runs;
        for (const Order& order : orders) {
            beat(runs.size());
            std::unique_ptr<Frame>& frame = frames[order.subject];
            // A worker that takes another's place has none of its frames.
            if (!frame)
                secondsToDraw(*(frame = gpu->load(planner.plan(caseOf(order.subject)))), 1);
            runs.push_back({frame.get(), order.frames});
        }
        auto batch = gpu->time(runs, chosen.method, [](std::size_t run) { beat(run); });
        return batch ? std::optional(std::move(batch->runs)) : std::nullopt;
    }

    std::optional<Quality> measureQuality(const Case& source, Study::Quality region) override {
        std::optional<Quality> quality;
        attempt([&] { quality = toon::measureQuality(*gpu, planner, source, region); });
        return quality;
    }

private:
    double secondsToDraw(Frame& frame, int count) { return toon::secondsToDraw(*gpu, {&frame, count}, chosen.method); }

    /// The plan's own calls, with one triangle a draw into targets of one pixel.
    double secondsToSubmit(plan::FramePlan hollow) {
        for (plan::Target& target : hollow.targets)
            target.size = {1, 1};
        for (plan::Pass& pass : hollow.passes) {
            for (plan::Draw& draw : pass.draws) {
                draw.indexCount = std::min<std::size_t>(draw.indexCount, 3);
                draw.instances = 1;
            }
        }
        const std::unique_ptr<Frame> frame = gpu->load(hollow);
        // The difference leaves out the fence, and the quicker of two goes a neighbour's burst.
        constexpr int frames = 24;
        const auto quickest = [&](int count) {
            return std::min(secondsToDraw(*frame, count), secondsToDraw(*frame, count));
        };
        const double one = quickest(1);
        return std::max(0.0, quickest(frames + 1) - one) / frames;
    }

    void warmUp(Frame& frame, const plan::FramePlan& plan, Prepared& prepared) {
        Hasher programs;
        for (const plan::Pass& pass : plan.passes) {
            for (const plan::Draw& draw : pass.draws)
                programs.add(draw.program->text);
        }
        // Only the first case to draw a program sees what it costs; later ones quote that.
        const auto [firstDraw, isNew] = firstDrawMs.try_emplace(programs.digest());
        const double first = secondsToDraw(frame, 1);
        // A long frame is not drawn again just to learn how long it is.
        const bool isKnownLong = first > (isNew ? 2 : 0.02);
        prepared.frameSeconds = isKnownLong ? first : secondsToDraw(frame, 1);
        if (isNew)
            firstDraw->second = 1e3 * std::max(0.0, first - prepared.frameSeconds);
        prepared.compile = {frame.compileMilliseconds(), firstDraw->second,
                            gpu->abilities().compilesCold ? "cold" : "unknown"};

        const Batching batching = batchingFor(*gpu, frame, chosen.method, prepared.frameSeconds);
        prepared.framesPerSample = batching.frames;
        prepared.frameSeconds = batching.frameSeconds;
        prepared.fewestFrames = chosen.method == TimerMethod::WholeFrames ? (batching.frames + 3) / 4 : 1;
    }

    std::shared_ptr<Device> gpu;
    plan::Planner planner;
    ChosenTimer chosen;
    PaceWatch pace;
    std::map<Subject, std::unique_ptr<Frame>> frames;
    std::map<Digest, double> firstDrawMs;
};

} // namespace

std::unique_ptr<Rig> localRig(std::shared_ptr<Device> device, GlslTarget glsl, std::optional<ChosenTimer> timer) {
    return std::make_unique<LocalRig>(std::move(device), glsl, std::move(timer));
}

void Rig::describe(Results& results) const {
    results.device = device().renderer.empty() ? results.device : device();
    results.timer = timer().info;
    results.cutShort = cutShort();
}

int commonFrames(const std::vector<const Prepared*>& subjects) {
    double longestSample = 0.05;
    int frames = 1;
    int fewest = 1;
    double slowest = 1e-9;
    for (const Prepared* each : subjects) {
        frames = std::max(frames, each->framesPerSample);
        if (each->fewestFrames > 1)
            longestSample = std::max(longestSample, 2 * each->framesPerSample * each->frameSeconds);
        fewest = std::max(fewest, each->fewestFrames);
        slowest = std::max(slowest, each->frameSeconds);
    }
    return int(std::clamp(longestSample / slowest, double(fewest), double(frames)));
}

Timing timingOf(const Prepared& prepared, int frames, const std::vector<PassTimes>& samples) {
    Timing timing{.shadedPixels = std::reduce(prepared.shadedPixels.begin(), prepared.shadedPixels.end()),
                  .samples = frameTimes(samples),
                  .framesPerSample = frames,
                  .compile = prepared.compile,
                  .submission = 1e9 * prepared.submissionSeconds};
    timing.time = estimatePositive(timing.samples);
    for (std::size_t step = 0; step < prepared.steps.size(); ++step) {
        std::vector<double> own(samples.size());
        std::ranges::transform(samples, own.begin(), [&](const PassTimes& times) { return times[step]; });
        timing.passes.push_back({prepared.steps[step], estimatePositive(own), prepared.shadedPixels[step],
                                 prepared.steps.size() > 1 ? own : std::vector<double>()});
    }
    return timing;
}

} // namespace toon
