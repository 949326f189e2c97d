#include "cli/other_side.h"

#include "base/text.h"
#include "measure/changed_inputs.h"
#include "measure/gate.h"
#include "results/json.h"
#include "suite/selection.h"

namespace toon {
namespace {

std::vector<std::string> idsOf(const auto& cases) {
    std::vector<std::string> ids;
    std::ranges::transform(cases, std::back_inserter(ids), [](const auto& each) { return each.id; });
    return ids;
}

} // namespace

OtherSide::OtherSide(Job& job, const GateFlags& flags)
    : job(job), flags(flags), gate{flags.thresholdPercent / 100, flags.allowSlower} {
    const std::string& name = flags.against;
    if (name.empty())
        return;
    if (isPresent(fs::path(name) / "suite.toml") || (isFile(name) && !lowercase(name).ends_with(".json"))) {
        other.emplace(loadSuite(findSuite(name).file, job.selection.size));
    } else if (isFile(resultsFile(name))) {
        stored = {resultsFile(name), loadResults(name)};
    } else {
        if (name.ends_with(".toml") || name.ends_with(".json"))
            requireExists(name, {});
        other.emplace(job.suite, name, job.selection.size);
    }
}

void OtherSide::plan(Results& results) {
    if (!other)
        return;
    cases = filterCases(other->suite.cases, job.selection.filters);
    listChangedCases(results.against.emplace(AgainstInfo{flags.against, gate.threshold}), idsOf(job.filtered),
                     idsOf(cases));
    const std::vector<std::string> ids = idsOf(job.cases);
    const std::set<std::string> own(ids.begin(), ids.end());
    std::erase_if(cases, [&](const Case& each) { return !own.contains(each.id); });
    surveyCases(cases, job.run, survey);
    noteChangedInputs(job.suite, job.cases, job.survey, other->suite, survey, results);
    results.untracked = other->untracked(inputsOf(job.cases, job.survey), inputsOf(cases, survey));
}

void OtherSide::gateTimes(Results& results, const TimingOptions& options) {
    gateCases({job.cases, job.survey}, {cases, survey}, gate, options, results);
    for (CaseResult& result : results.cases) {
        result.otherErrors = other->relabel(result.otherErrors);
        if (!result.otherErrors.empty())
            results.against->added.push_back(result.id);
    }
}

void OtherSide::gateStoredTimes(Results& results) const {
    if (!stored)
        return;
    gateOnStored(results, *stored, gate);
    excuseUnselected(results);
}

void OtherSide::gateCosts(Results& results, const Compilers& compilers) {
    if (stored) {
        gateOnStoredCosts(results, *stored, gate);
        excuseUnselected(results);
    } else if (other && !compilers.isEmpty()) {
        std::vector<CaseResult> old;
        std::vector<CaseCost> costs = compilers.compile(cases, job.run);
        for (std::size_t i = 0; i < cases.size(); ++i)
            old.push_back({.id = cases[i].id,
                           .errors = other->relabel(costs[i].failure.errors),
                           .costs = std::move(costs[i].passes)});
        gateOnCosts(results, old, gate);
    }
}

void OtherSide::keepReplacedReferences(Results& results, const fs::path& folder) const {
    if (other)
        other->keepReplacedReferences(job.suite, job.cases, job.run.glsl.forceMediump, folder, results);
}

void OtherSide::label(Results& results) {
    results.allowsUndecided = flags.allowUndecided;
    if (!results.against)
        return;
    results.identity->against =
        other ? other->identity(job.selection.filters, job.run, survey) : digestOf(toJson(stored->results)).hex();
    results.identity->gate = gate.describe() + (results.allowsUndecided ? ", allowing undecided" : "");
}

void OtherSide::excuseUnselected(Results& results) const {
    const std::vector<std::string> all = idsOf(job.suite.cases);
    const std::set<std::string> known(all.begin(), all.end());
    std::erase_if(results.against->removed, [&](const std::string& id) { return known.contains(id); });
    AgainstInfo whole;
    listChangedCases(whole, idsOf(job.filtered), idsOf(stored->results.cases));
    results.against->sharedCases = std::max(results.against->sharedCases, whole.sharedCases);
}

} // namespace toon
