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

} // namespace

void allowCosts(CaseResult& result, const GateOptions& options) {
    for (CostChange& change : result.costChanges) {
        if (options.allows(result) && (change.verdict == Speed::Slower || change.verdict == Speed::Inconclusive))
            change.isAllowed = true;
    }
}

void gateOnCosts(Results& current, const std::vector<CaseResult>& earlier, const GateOptions& options) {
    std::map<std::string_view, const CaseResult*> byId;
    for (const CaseResult& old : earlier)
        byId[old.id] = &old;
    for (CaseResult& result : current.cases) {
        result.costChanges.clear();
        const auto found = byId.find(result.id);
        if (found == byId.end() || result.costs.empty() || (result.outcome == Status::Error && !hasFigures(result)))
            continue;
        const CaseResult& old = *found->second;
        result.costChanges = compareCosts(result.id, old.costs, result.costs, options.threshold);
        const Speed verdict = worstOf(result.costChanges);
        allowCosts(result, options);
        // In a run that is timed, `against` is the time's.
        if (current.hasDevice())
            continue;
        if (hasFigures(old)) {
            result.against = {.verdict = verdict,
                              .isIdentical = std::ranges::equal(old.costs, result.costs, haveSamePrograms),
                              .isAllowed = options.allows(result)};
        } else {
            result.otherErrors = old.errors;
            current.against->added.push_back(result.id);
        }
    }
}

void gateOnStoredCosts(Results& current, const StoredResults& earlier, const GateOptions& options) {
    const Results& old = earlier.results;
    if (current.compilers.empty())
        return;
    if (old.compilers.empty() && current.hasDevice()) {
        current.warnings.push_back(
            {{displayPath(earlier.file)}, "this run holds no costs, so only the times were gated"});
        return;
    }
    for (const CompilerInfo& compiler : current.compilers) {
        const auto same = std::ranges::find(old.compilers, compiler.gpu, &CompilerInfo::gpu);
        if (same == old.compilers.end())
            throw Error({earlier.file}, "this run holds no costs for {}", compiler.gpu);
        if (same->version != compiler.version)
            throw Error({earlier.file}, "these costs are from {}, not {}; only one compiler's can be gated",
                        same->version, compiler.version);
    }
    if (old.identity->precision != current.identity->precision)
        throw Error({earlier.file}, "these costs are of {}, not {}", old.identity->precision,
                    current.identity->precision);

    std::vector<CaseResult> cases = old.cases;
    std::vector<std::string> oldIds;
    for (CaseResult& result : cases) {
        oldIds.push_back(result.id);
        for (PassCost& pass : result.costs)
            std::erase_if(pass.byGpu, [&](const auto& cost) {
                return std::ranges::count(current.compilers, cost.first, &CompilerInfo::gpu) == 0;
            });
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
    gateOnCosts(current, cases, options);
}

} // namespace toon
