// run, check and bench.
#include "base/signals.h"
#include "base/stopwatch.h"
#include "cli/delivery.h"
#include "cli/other_side.h"
#include "measure/orphans.h"
#include "measure/portraits.h"
#include "measure/ranking.h"

namespace toon {
namespace {

Results checkWithReport(Job& job, const CheckFlags& flags, const OutputFolder& output,
                        CheckOptions::Sanitizing sanitizing) {
    using enum CheckOptions::Pictures;
    Results results = job.check(flags, output.draft(), flags.allImages ? All : ForReport, sanitizing);
    std::ranges::transform(findStrays(job.suite).orphans, std::back_inserter(results.orphans), displayPath);
    return results;
}

ExitStatus timeAndDeliver(const BenchRequest& request, const CheckFlags* check) {
    deferInterrupts();
    Stopwatch clock;
    Job job(request.selection, request.device);
    OtherSide other(job, request.gate);
    std::optional<Compilers> compilers;
    if ((check != nullptr || job.suite.study) && job.suite.gpus)
        compilers.emplace(*job.suite.gpus, programFolder(), job.run);
    const OutputFolder output(request.out);
    Results results =
        check == nullptr ? job.plan() : checkWithReport(job, *check, output, CheckOptions::Sanitizing::All);
    if (check != nullptr)
        clock = {};
    try {
        TimingOptions options = timingOptionsOf(request.timing, job.run);
        options.suiteBudget = job.suite.budget;
        other.plan(results);
        options.spent = clock.seconds();
        if (other.canBeDrawn())
            other.gateTimes(results, options);
        else
            rankCases(job.cases, job.suite.study ? &*job.suite.study : nullptr, options, results);
        if (check == nullptr && job.suite.study && !other.canBeDrawn())
            drawPortraits(job.cases, job.run, output.draft(), results);
        job.label(results, check == nullptr ? "bench" : "run");
        other.keepReplacedReferences(results, output.draft());
        other.gateStoredTimes(results);
        if (compilers) {
            compilers->measure(job.cases, job.suite.study, job.run, results);
            other.gateCosts(results, *compilers);
        }
        other.label(results);
    } catch (const Error& error) {
        // What was checked or timed is sound, and is kept. But its cases are no passes of what was asked.
        if (check != nullptr && results.command.empty())
            job.label(results, "run");
        if (!results.command.empty()) {
            results.warnings.insert(results.warnings.end(), error.diagnostics().begin(), error.diagnostics().end());
            for (CaseResult& result : results.cases)
                result.outcome = result.outcome == Status::Pass ? Status::Undecided : result.outcome;
            results.allowsUndecided = false;
            deliver(results, &output, request.isVerbose);
        }
        throw;
    }
    return deliver(results, &output, request.isVerbose, &job.run);
}

} // namespace

ExitStatus commandRun(const RunRequest& request) {
    return timeAndDeliver(request, &request.check);
}

ExitStatus commandBench(const BenchRequest& request) {
    return timeAndDeliver(request, nullptr);
}

ExitStatus commandCheck(const CheckRequest& request) {
    deferInterrupts();
    Job job(request.selection, request.device);
    const OutputFolder output(request.out);
    Results results = checkWithReport(job, request.check, output, CheckOptions::Sanitizing::Failures);
    job.label(results, "check");
    return deliver(results, &output, request.isVerbose, &job.run);
}

} // namespace toon
