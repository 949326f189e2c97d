#include "results/costs.h"

#include "shader/gpu_names.h"

#include <algorithm>

namespace toon {
namespace {

bool isEqual(const StageCost& a, const StageCost& b) {
    return std::tie(a.instructions, a.cycles, a.spills, a.loops, a.occupancy, a.mayLoop) ==
           std::tie(b.instructions, b.cycles, b.spills, b.loops, b.occupancy, b.mayLoop);
}

Speed judge(const StageCost& before, const StageCost& after, double moreRepeats, double threshold) {
    const double ratio = moreRepeats * std::max(after.measure(), 1e-9) / std::max(before.measure(), 1e-9);
    // The figures are exact, so growth of just the threshold must not fail on rounding.
    constexpr double slack = 1e-9;
    if (ratio > 1 + threshold + slack || (after.spills > 0 && !(before.spills > 0)) ||
        after.occupancy < before.occupancy)
        return Speed::Slower;
    // A new loop's body counts once, so a smaller figure may hide any amount of work.
    const bool isLess = ratio < 1 / (1 + threshold);
    if (after.loops > before.loops || (isLess && after.mayLoop && !before.mayLoop))
        return Speed::Inconclusive;
    return isLess ? Speed::Faster : Speed::Same;
}

/// Passes are paired by name, and renamed ones in their order.
std::vector<const PassCost*> counterpartsOf(const std::vector<PassCost>& after, const std::vector<PassCost>& before) {
    std::vector<const PassCost*> left(before.size());
    std::ranges::transform(before, left.begin(), [](const PassCost& pass) { return &pass; });
    std::vector<const PassCost*> pairs(after.size());
    for (const bool byName : {true, false}) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            const auto found =
                std::ranges::find_if(left, [&](const PassCost* old) { return !byName || old->name == after[i].name; });
            if (pairs[i] == nullptr && found != left.end()) {
                pairs[i] = *found;
                left.erase(found);
            }
        }
    }
    return pairs;
}

/// Fills in the change of one stage, and returns whether there is any.
bool compareStage(CostChange& change, const PassCost* old, const PassCost& pass, StageCost GpuCost::*stage,
                  double threshold) {
    if (old != nullptr && old->byGpu.contains(change.gpu))
        change.before = old->byGpu.at(change.gpu).*stage;
    if (pass.byGpu.contains(change.gpu))
        change.after = pass.byGpu.at(change.gpu).*stage;
    if (!change.before || !change.after) {
        change.verdict = old == nullptr ? Speed::Slower : Speed::Inconclusive;
        return change.before || change.after;
    }
    change.addedRepeats = pass.repeats - old->repeats;
    change.changesApi = old->byGpu.at(change.gpu).api != pass.byGpu.at(change.gpu).api;
    change.verdict = judge(*change.before, *change.after, double(pass.repeats) / old->repeats, threshold);
    if (change.changesApi && change.verdict != Speed::Slower)
        change.verdict = Speed::Inconclusive;
    return change.changesApi || change.addedRepeats != 0 || !isEqual(*change.before, *change.after);
}

} // namespace

std::vector<CostChange> compareCosts(const std::string& id, const std::vector<PassCost>& before,
                                     const std::vector<PassCost>& after, double threshold) {
    std::vector<CostChange> changes;
    const std::vector<const PassCost*> counterparts = counterpartsOf(after, before);
    for (const std::string_view gpu : gpuNames) {
        for (std::size_t i = 0; i < after.size(); ++i) {
            for (const auto& [name, stage] :
                 {std::pair("vertex", &GpuCost::vertex), {"fragment", &GpuCost::fragment}}) {
                if (CostChange change{id, std::string(gpu), after[i].name, name};
                    compareStage(change, counterparts[i], after[i], stage, threshold))
                    changes.push_back(std::move(change));
            }
        }
    }
    return changes;
}

Speed worstOf(const std::vector<CostChange>& changes) {
    for (const Speed speed : {Speed::Slower, Speed::Inconclusive, Speed::Faster}) {
        if (std::ranges::any_of(changes,
                                [&](const CostChange& each) { return each.verdict == speed && !each.isAllowed; }))
            return speed;
    }
    return Speed::Same;
}

} // namespace toon
