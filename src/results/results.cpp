#include "results/results.h"

#include "base/files.h"

#include <algorithm>
#include <set>

namespace toon {

void CaseResult::fail(Status how, const Diagnostics& why) {
    if (!toon::isBad(outcome))
        outcome = how;
    for (const Diagnostic& each : why)
        errors.push_back({{displayPath(each.place.file), each.place.line}, each.text});
}

bool PictureCheck::usesWaiver() const {
    return (badValues && !badValues->waiver.empty()) ||
           std::ranges::any_of(undefined, [](const UndefinedUse& use) { return !use.waiver.empty(); });
}

double GroupResult::noiseFloor() const {
    return std::max(control.high, 1 / control.low) - 1;
}

std::size_t Results::count(Status status) const {
    return std::size_t(std::ranges::count(cases, status, &CaseResult::status));
}

bool Results::gatesNothing() const {
    const auto undrawable =
        std::ranges::count_if(cases, [](const CaseResult& each) { return !each.otherErrors.empty(); });
    return against && against->sharedCases <= std::size_t(undrawable);
}

void settle(Results& results) {
    for (Results* run : allDevices(results)) {
        const bool gatesNothing = run->gatesNothing();
        std::set<std::string_view> unsure;
        for (const CommitResult& commit : run->history) {
            for (const Step& step : commit.steps) {
                if (step.change.verdict == Speed::Inconclusive)
                    unsure.insert(step.id);
            }
        }
        for (CaseResult& result : run->cases) {
            const auto& against = result.against;
            const Speed speed = against && !against->isAllowed ? against->verdict : Speed::Same;
            const Speed cost = worstOf(result.costChanges);
            const bool isUnsure = speed == Speed::Inconclusive || cost == Speed::Inconclusive || gatesNothing ||
                                  unsure.contains(result.id);
            // Where a case had figures before, skipping it would hide a change.
            const bool lostItsFigures =
                result.outcome == Status::Skipped && !run->hasDevice() && cost == Speed::Inconclusive;
            result.status = result.outcome;
            if (result.outcome == Status::Pass && (speed == Speed::Slower || cost == Speed::Slower))
                result.status = Status::Fail;
            else if ((result.outcome == Status::Pass && isUnsure) || lostItsFigures)
                result.status = Status::Undecided;
        }
    }
}

Verdict verdictOf(const Results& run) {
    if (!run.cutShort.empty())
        return Verdict::CutShort;
    if (std::ranges::any_of(run.cases, &CaseResult::isBad))
        return Verdict::Failed;
    // A shard is empty when there are more shards than cases. The others have the cases.
    if (run.count(Status::Skipped) == run.cases.size() && !(run.shard && run.cases.empty()))
        return Verdict::NothingRan;
    return run.count(Status::Undecided) > 0 ? Verdict::Undecided : Verdict::Passed;
}

std::vector<std::vector<const CaseResult*>> rankings(const std::vector<CaseResult>& cases) {
    std::vector<std::vector<const CaseResult*>> all;
    std::map<std::string, std::size_t> indexOf;
    for (const CaseResult& result : cases) {
        if (!result.rank || !result.timing)
            continue;
        const auto [entry, isNew] = indexOf.try_emplace(result.rank->ranking, all.size());
        (isNew ? all.emplace_back() : all[entry->second]).push_back(&result);
    }
    for (auto& ranking : all) {
        std::ranges::stable_sort(ranking, {}, [](const CaseResult* result) {
            return std::pair(result->rank->place, result->rank->relative.median);
        });
    }
    return all;
}

} // namespace toon
