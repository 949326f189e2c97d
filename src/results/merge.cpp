#include "results/merge.h"

#include "base/text.h"
#include "results/identity.h"

#include <algorithm>
#include <set>
#include <utility>

namespace toon {
namespace {

using Parts = std::vector<StoredResults>;

template <typename T>
void extend(std::vector<T>& into, std::vector<T> more) {
    std::ranges::move(more, std::back_inserter(into));
}

template <typename T>
void extendWithNew(std::vector<T>& into, const std::vector<T>& more) {
    const std::set known(into.begin(), into.end());
    std::ranges::copy_if(more, std::back_inserter(into), [&](const T& item) { return !known.contains(item); });
}

ShardInfo shardOf(const StoredResults& part) {
    return part.results.shard.value_or(ShardInfo());
}

/// Why these parts are not exactly one run; nothing if they are.
std::string faultOf(const Parts& parts) {
    const ShardInfo first = shardOf(parts.front());
    std::map<int, const StoredResults*> seen;
    for (const StoredResults& part : parts) {
        const ShardInfo shard = shardOf(part);
        const std::string earlier = displayPath(parts.front().file);
        std::vector<std::string> differences = conflicts(parts.front().results, part.results, Joining::Shards);
        if (differences.empty() && (shard.count != first.count || shard.selection != first.selection))
            differences.emplace_back("the cases or the number of shards");
        if (!differences.empty())
            return Place{part.file}.says(fmt::format("this is not a shard of the same run as {}: they differ in {}",
                                                     earlier, join(differences, ", and in ")));
        if (const auto [other, isNew] = seen.emplace(shard.index, &part); !isNew)
            return Place{part.file}.says(fmt::format("shard {}/{} of this device is repeated: it is also in {}",
                                                     shard.index, shard.count, displayPath(other->second->file)));
    }
    for (int index = 1; index <= first.count; ++index) {
        if (!seen.contains(index))
            return Place{parts.front().file}.says(
                fmt::format("shard {}/{} of this run is missing", index, first.count));
    }
    return {};
}

Results joinShards(Parts parts) {
    if (const std::string fault = faultOf(parts); !fault.empty())
        throw Error(fault);
    std::ranges::stable_sort(parts, {}, [](const StoredResults& part) {
        return std::pair(part.results.cases.empty(), shardOf(part).index);
    });
    Results whole = std::move(parts.front().results);
    whole.shard.reset();
    for (StoredResults& stored : std::span(parts).subspan(1)) {
        Results& part = stored.results;
        for (CaseResult& result : part.cases) {
            if (part.device.renderer != whole.device.renderer)
                result.renderer = part.device.renderer;
        }
        if (whole.timer.trials.empty())
            whole.timer = part.timer;
        else if (!part.timer.trials.empty() && (part.timer.method != whole.timer.method || !part.timer.isProven()))
            whole.warnings.push_back({{stored.file},
                                      fmt::format("this shard was timed by {}{}", part.timer.method,
                                                  part.timer.isProven() ? "" : ", which failed its trial")});
        whole.timer.slowdown = std::max(whole.timer.slowdown, part.timer.slowdown);
        whole.cutShort = whole.cutShort.empty() ? part.cutShort : whole.cutShort;
        if (part.budget && (!whole.budget || part.budget->toSettle > whole.budget->toSettle))
            whole.budget = part.budget;
        extend(whole.cases, std::move(part.cases));
        extend(whole.groups, std::move(part.groups));
        extendWithNew(whole.warnings, part.warnings);
        extendWithNew(whole.untracked, part.untracked);
        extendWithNew(whole.orphans, part.orphans);
        if (whole.against && part.against) {
            whole.against->sharedCases = std::max(whole.against->sharedCases, part.against->sharedCases);
            extendWithNew(whole.against->added, part.against->added);
            extendWithNew(whole.against->removed, part.against->removed);
        }
        if (whole.study && part.study)
            extendWithNew(whole.study->conclusions, part.study->conclusions);
    }
    std::ranges::stable_sort(whole.cases, {}, &CaseResult::index);
    return whole;
}

bool isSameDevice(const Results& a, const Results& b) {
    return a.device.renderer == b.device.renderer && a.device.version == b.device.version &&
           (a.hasDevice() ||
            std::ranges::equal(a.compilers, b.compilers, {}, &CompilerInfo::version, &CompilerInfo::version)) &&
           (a.shard || b.shard || !a.identity || !b.identity || a.identity->precision == b.identity->precision);
}

} // namespace

Results mergeResults(std::vector<StoredResults> parts) {
    // The machines of one CI pool can differ a little, and their shards still make one run.
    const std::string fault = faultOf(parts);
    if (fault.empty())
        return joinShards(std::move(parts));

    std::vector<Parts> devices;
    for (StoredResults& part : parts) {
        const auto same = std::ranges::find_if(
            devices, [&](const Parts& device) { return isSameDevice(device.front().results, part.results); });
        (same == devices.end() ? devices.emplace_back() : *same).push_back(std::move(part));
    }
    // Shards that make no run on any one device were meant as one run, and it is their fault that tells.
    if (std::ranges::none_of(devices, [](const Parts& device) { return faultOf(device).empty(); }))
        throw Error(fault);
    const std::string firstFile = displayPath(devices.front().front().file);
    Results first = joinShards(std::move(devices.front()));
    for (Parts& device : std::span(devices).subspan(1)) {
        const fs::path file = device.front().file;
        Results other = joinShards(std::move(device));
        if (const std::vector<std::string> differences = conflicts(first, other, Joining::Devices);
            !differences.empty())
            throw Error({file}, "this cannot stand beside {}: they differ in {}", firstFile,
                        join(differences, ", and in "));
        std::vector<Results> nested = std::exchange(other.others, {});
        first.others.push_back(std::move(other));
        extend(first.others, std::move(nested));
    }
    return first;
}

} // namespace toon
