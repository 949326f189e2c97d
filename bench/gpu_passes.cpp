// toonbench-benchmark [SUITE] [--benchmark_...]: every case of a suite as a Google Benchmark, on toonbench's timer.
#include "cli/installation.h"
#include "measure/rig.h"

#include <benchmark/benchmark.h>

#include <numeric>

namespace toon {
namespace {

void timeCase(benchmark::State& state, Rig& rig, const Case& source, const Prepared& prepared) {
    const std::vector<std::uint64_t>& shaded = prepared.shadedPixels;
    const int frames = prepared.framesPerSample;
    PassTimes totals(shaded.size());
    while (state.KeepRunningBatch(frames)) {
        const auto samples = rig.sample({{{&source}, frames}});
        if (!samples)
            throw Error("the GPU timer was disturbed");
        const PassTimes& times = samples->front();
        state.SetIterationTime(std::reduce(times.begin(), times.end()) * frames / 1e9);
        for (std::size_t i = 0; i < totals.size(); ++i)
            totals[i] += times[i] * frames;
    }
    const std::vector<std::string>& names = prepared.steps;
    for (std::size_t i = 0; i < names.size(); ++i)
        state.counters[names[i] + "_ns"] = {totals[i], benchmark::Counter::kAvgIterations};
    state.counters["shaded_pixels"] = double(std::reduce(shaded.begin(), shaded.end()));
}

int runBenchmarks(const std::string& suiteArgument) {
    const FoundSuite found = findSuite(suiteArgument);
    const Suite suite = loadSuite(found.file);
    const std::unique_ptr<Rig> rig = localRig(openDevice("", Api::Gl, {}), {});
    const TimerInfo& timer = rig->timer().info;
    if (!rig->device().standsInFor.empty())
        throw Error({}, "a GPU could not be opened ({})", rig->device().standsInFor);
    benchmark::AddCustomContext("suite", found.name);
    benchmark::AddCustomContext("renderer", rig->device().describe());
    benchmark::AddCustomContext("timer", timer.method + (timer.isProven() ? "" : ", which failed its trial"));

    int status = 0;
    for (const Case& source : suite.cases) {
        const auto body = [&](benchmark::State& state) {
            const Prepared prepared = rig->prepare({{&source}, true});
            const Failure failure =
                prepared.failure ? prepared.failure : attempt([&] { timeCase(state, *rig, source, prepared); });
            rig->release();
            if (failure) {
                state.SkipWithError(toText(failure.errors).c_str());
                status = isBad(failure.outcome) ? 1 : status;
            }
        };
        benchmark::RegisterBenchmark(source.id.c_str(), body)->UseManualTime()->Unit(benchmark::kMicrosecond);
    }
    return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : status;
}

} // namespace
} // namespace toon

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    const bool hasSuite = argc > 1 && argv[1][0] != '-';
    if (benchmark::ReportUnrecognizedArguments(argc - int(hasSuite), argv))
        return 2;
    return toon::runBenchmarks(hasSuite ? argv[1] : "");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
