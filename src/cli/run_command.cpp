// run, check and bench.
#include "base/signals.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/job.h"
#include "measure/gate.h"
#include "measure/orphans.h"
#include "measure/other_version.h"
#include "measure/ranking.h"
#include "results/json.h"
#include "suite/selection.h"

namespace toon {
namespace {

std::vector<std::string> idsOf(const std::vector<Case>& cases) {
    std::vector<std::string> ids;
    std::ranges::transform(cases, std::back_inserter(ids), &Case::id);
    return ids;
}

Results checkWithReport(Job& job, const CheckFlags& flags, const OutputFolder& output) {
    using enum CheckOptions::Pictures;
    Results results = job.check(flags, output.draft(), flags.allImages ? All : ForReport);
    std::ranges::transform(findStrays(job.suite).orphans, std::back_inserter(results.orphans), displayPath);
    return results;
}

/// Ranks the cases, or gates them on what --against names: stored results, another suite, or a git revision.
class Timer {
public:
    /// Reads the other side first, so that a mistake in it costs no run.
    Timer(Job& job, const BenchRequest& request)
        : job(job), request(request), gate{request.gate.thresholdPercent / 100, request.gate.allowSlower} {
        const std::string& name = request.gate.against;
        if (name.empty())
            return;
        if (isPresent(fs::path(name) / "suite.toml") || (isFile(name) && !lowercase(name).ends_with(".json"))) {
            other.emplace(loadSuite(findSuite(name).file, request.selection.size));
        } else if (isFile(resultsFile(name))) {
            stored = {resultsFile(name), loadResults(name)};
        } else {
            if (name.ends_with(".toml") || name.ends_with(".json"))
                requireExists(name, {});
            other.emplace(job.suite, name, request.selection.size);
        }
    }

    /// `clock` has run since the budget began. The results are labelled, even when this throws.
    void time(Results& results, const std::string& command, const Stopwatch& clock, const fs::path& folder) {
        TimingOptions options = timingOptionsOf(request.timing, job.run);
        options.suiteBudget = job.suite.budget;
        try {
            if (other) {
                gateOnOther(results, options, clock);
            } else {
                options.spent = clock.seconds();
                rankCases(job.cases, job.suite.study ? &*job.suite.study : nullptr, options, results);
            }
        } catch (const Error&) {
            if (command == "run")
                job.label(results, command);
            throw;
        }
        job.label(results, command);
        results.allowsUndecided = request.gate.allowUndecided;
        if (other)
            other->keepReplacedReferences(job.suite, job.cases, job.run.glsl.forceMediump, folder, results);
        if (stored)
            gateOnStoredRun(results);
        if (results.against) {
            results.identity->against = other ? otherIdentity : digestOf(toJson(stored->results)).hex();
            results.identity->gate = gate.describe() + (results.allowsUndecided ? ", allowing undecided" : "");
        }
    }

private:
    void gateOnOther(Results& results, TimingOptions& options, const Stopwatch& clock) {
        std::vector<Case> others = filterCases(other->suite.cases, request.selection.filters);
        AgainstInfo info{request.gate.against, gate.threshold};
        listChangedCases(info, idsOf(job.filtered), idsOf(others));
        const std::vector<std::string> ids = idsOf(job.cases);
        const std::set<std::string> own(ids.begin(), ids.end());
        std::erase_if(others, [&](const Case& each) { return !own.contains(each.id); });
        Survey survey;
        surveyCases(others, job.run, survey);
        options.spent = clock.seconds();
        gateCases({job.cases, job.survey}, {others, survey}, gate, options, results);

        for (CaseResult& result : results.cases) {
            result.otherErrors = other->relabel(result.otherErrors);
            if (!result.otherErrors.empty())
                info.added.push_back(result.id);
        }
        results.against = std::move(info);
        results.untracked = other->untracked(inputsOf(job.cases, job.survey), inputsOf(others, survey));
        otherIdentity = other->identity(request.selection.filters, job.run, survey);
    }

    void gateOnStoredRun(Results& results) const {
        gateOnStored(results, *stored, gate);
        // Cases that a filter or a shard left out of this run are neither removed nor unshared.
        const std::vector<std::string> all = idsOf(job.suite.cases);
        const std::set<std::string> known(all.begin(), all.end());
        std::erase_if(results.against->removed, [&](const std::string& id) { return known.contains(id); });
        std::vector<std::string> old;
        std::ranges::transform(stored->results.cases, std::back_inserter(old), &CaseResult::id);
        AgainstInfo whole;
        listChangedCases(whole, idsOf(job.filtered), old);
        results.against->sharedCases = std::max(results.against->sharedCases, whole.sharedCases);
    }

    Job& job;
    const BenchRequest& request;
    GateOptions gate;
    std::optional<StoredResults> stored;
    std::optional<OtherVersion> other;
    std::string otherIdentity;
};

ExitStatus timeAndDeliver(const BenchRequest& request, const CheckFlags* check) {
    deferInterrupts();
    Stopwatch clock;
    Job job(request.selection, request.device);
    Timer timer(job, request);
    const OutputFolder output(request.out);
    Results results = check == nullptr ? job.plan() : checkWithReport(job, *check, output);
    if (check != nullptr)
        clock = {};
    try {
        timer.time(results, check == nullptr ? "bench" : "run", clock, output.draft());
    } catch (const Error& error) {
        // What was checked or timed is sound, and is kept. But its cases are no passes of what was asked.
        if (!results.command.empty()) {
            results.warnings.insert(results.warnings.end(), error.diagnostics().begin(), error.diagnostics().end());
            for (CaseResult& result : results.cases)
                result.outcome = result.outcome == Status::Pass ? Status::Undecided : result.outcome;
            results.allowsUndecided = false;
            deliver(results, &output);
        }
        throw;
    }
    return deliver(results, &output);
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
    Results results = checkWithReport(job, request.check, output);
    job.label(results, "check");
    return deliver(results, &output);
}

} // namespace toon
