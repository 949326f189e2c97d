#include "results/gating.h"

#include <algorithm>

namespace toon {
namespace {

bool hasFigures(const CaseResult& result) {
    return std::ranges::any_of(result.costs, [](const PassCost& pass) { return !pass.byGpu.empty(); });
}

bool haveSamePrograms(const PassCost& a, const PassCost& b) {
    return a.repeats == b.repeats && std::ranges::equal(a.byGpu, b.byGpu, [](const auto& x, const auto& y) {
               return x.second.program == y.second.program;
           });
}

/// Of a stored report's runs, the one that has most of this run's compilers.
const Results& counterpartOf(const Results& run, const Results& earlier) {
    return *std::ranges::max(allDevices(earlier), {}, [&](const Results* old) {
        const auto shared = std::ranges::count_if(old->compilers, [&](const CompilerInfo& each) {
            return std::ranges::count(run.compilers, each.version, &CompilerInfo::version) > 0;
        });
        return std::pair(shared > 0 && old->identity->precision == run.identity->precision, shared);
    });
}

/// Why this compiler's figures cannot be set against the stored run's; nothing if they can.
std::string obstacleTo(const CompilerInfo& compiler, const Results& run, const Results& old) {
    const auto same = std::ranges::find(old.compilers, compiler.gpu, &CompilerInfo::gpu);
    if (same == old.compilers.end())
        return "this run holds no costs for " + compiler.gpu;
    if (same->version != compiler.version)
        return fmt::format("these costs are from {}, not {}", same->version, compiler.version);
    if (old.identity->precision != run.identity->precision)
        return fmt::format("these costs are of {}, not {}", old.identity->precision, run.identity->precision);
    return {};
}

} // namespace

void allowCosts(CaseResult& result, const GateOptions& options) {
    for (CostChange& change : result.costChanges) {
        if (options.allows(result) && (change.verdict == Speed::Slower || change.verdict == Speed::Inconclusive))
            change.isAllowed = true;
    }
}

void gateOnCosts(Results& current, const std::vector<CaseResult>& earlier, const GateOptions& options,
                 const std::set<std::string>& gpus) {
    std::map<std::string_view, const CaseResult*> byId;
    for (const CaseResult& old : earlier)
        byId[old.id] = &old;
    for (CaseResult& result : current.cases) {
        result.costChanges.clear();
        const auto found = byId.find(result.id);
        if (found == byId.end() || !result.otherErrors.empty() ||
            (result.outcome == Status::Error && !hasFigures(result)))
            continue;
        const CaseResult& old = *found->second;
        if (!hasFigures(old) && !current.hasDevice()) {
            result.otherErrors = old.errors.empty() ? Diagnostics{{{}, "it has no figure on these GPUs"}} : old.errors;
            current.against->added.push_back(result.id);
            continue;
        }
        // An older version that was drawn, and whose worker was then lost, has these passes and no figures.
        std::vector<PassCost> before = old.costs;
        for (std::size_t i = 0; old.costs.empty() && i < result.costs.size(); ++i)
            before.push_back({result.costs[i].name});
        result.costChanges = compareCosts(result.id, before, result.costs, options.threshold);
        std::erase_if(result.costChanges,
                      [&](const CostChange& change) { return !gpus.empty() && !gpus.contains(change.gpu); });
        // In a run that is timed, `against` is the time's.
        if (!current.hasDevice())
            result.against = {.verdict = worstOf(result.costChanges),
                              .isIdentical = std::ranges::equal(old.costs, result.costs, haveSamePrograms),
                              .isAllowed = options.allows(result)};
        allowCosts(result, options);
    }
}

void gateOnStoredCosts(Results& current, const StoredResults& earlier, const GateOptions& options) {
    const Results& old = counterpartOf(current, earlier.results);
    std::set<std::string> gpus;
    for (const CompilerInfo& compiler : current.compilers) {
        const std::string obstacle = obstacleTo(compiler, current, old);
        if (obstacle.empty())
            gpus.insert(compiler.gpu);
        else if (current.hasDevice())
            current.warnings.push_back({{displayPath(earlier.file)}, obstacle + ", so those were not gated"});
        else
            throw Error({earlier.file}, "{}; only the figures of one compiler can be gated", obstacle);
    }
    if (gpus.empty())
        return;

    std::vector<CaseResult> cases = old.cases;
    std::vector<std::string> oldIds;
    for (CaseResult& result : cases) {
        oldIds.push_back(result.id);
        for (PassCost& pass : result.costs)
            std::erase_if(pass.byGpu, [&](const auto& cost) { return !gpus.contains(cost.first); });
    }
    if (!current.hasDevice()) {
        std::vector<std::string> ids;
        for (CaseResult& result : current.cases) {
            ids.push_back(result.id);
            result.against.reset();
            result.otherErrors.clear();
        }
        listChangedCases(current.against.emplace(AgainstInfo{displayPath(earlier.file), options.threshold}), ids,
                         oldIds);
    }
    gateOnCosts(current, cases, options, gpus);
}

} // namespace toon
