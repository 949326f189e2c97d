#include "results/gating.h"

#include "base/text.h"
#include "results/identity.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

bool isTimed(const CaseResult& result) {
    return result.timing && result.timing->samples.size() >= fewestSamples;
}

const Results& counterpartOf(const Results& run, const StoredResults& earlier) {
    const std::vector<const Results*> all = allDevices(earlier.results);
    const Results& best = **std::ranges::max_element(all, {}, [&](const Results* old) {
        return std::tuple(old->device.renderer == run.device.renderer, conflicts(*old, run, Joining::Gate).empty(),
                          old->device.version == run.device.version);
    });
    if (best.device.renderer != run.device.renderer)
        throw Error({earlier.file}, "these times are from {}, not {}; times of different devices cannot be gated",
                    best.device.renderer, run.device.renderer);
    if (const std::vector<std::string> differences = conflicts(best, run, Joining::Gate); !differences.empty())
        throw Error({earlier.file}, "these times cannot be compared with this run's: they differ in {}",
                    join(differences, ", and in "));
    return best;
}

void gateDevice(Results& run, const StoredResults& earlier, const GateOptions& options) {
    const Results& old = counterpartOf(run, earlier);
    const bool isSameDriver = old.device.version == run.device.version;
    // A shared CPU changes speed far more between runs than a GPU does. docs/timing.md has the measurement.
    const double drift = std::max({run.device.software ? 0.5 : 0.1, run.timer.slowdown, old.timer.slowdown});
    AgainstInfo info{displayPath(earlier.file), options.threshold, false, drift,
                     isSameDriver ? "" : old.device.version};
    std::map<std::string, const CaseResult*> byId;
    for (const CaseResult& result : old.cases)
        byId[result.id] = &result;
    std::vector<std::string> ids;
    std::ranges::transform(run.cases, std::back_inserter(ids), &CaseResult::id);
    listChangedCases(info, ids, keysOf(byId));

    std::vector<std::pair<CaseResult*, const CaseResult*>> changed;
    for (CaseResult& result : run.cases) {
        result.against.reset();
        result.otherErrors.clear();
        const auto found = byId.find(result.id);
        if (found == byId.end() || result.outcome == Status::Error || result.outcome == Status::Skipped)
            continue;
        const CaseResult& other = *found->second;
        if (other.size != result.size || other.renderer != result.renderer)
            throw Error({earlier.file}, "'{}' was timed at another size or on another device here", result.id);
        if (!other.errors.empty() && !isTimed(other)) {
            result.otherErrors = other.errors;
            info.added.push_back(result.id);
        } else if (isSameDriver && !result.fingerprint.empty() && result.fingerprint == other.fingerprint) {
            result.against = {.verdict = Speed::Same, .isIdentical = true};
        } else {
            result.against = {.isAllowed = options.allows(result)};
            if (isTimed(result) && isTimed(other))
                changed.emplace_back(&result, &other);
        }
    }
    for (const auto& [result, other] : changed) {
        const SpeedChange change = compareUnpaired(result->timing->samples, other->timing->samples,
                                                   {options.threshold, changed.size()}, info.widening);
        result->against = {change.verdict, change.ratio, false, result->against->isAllowed, other->timing->samples};
    }
    run.against = std::move(info);
    if (run.budget)
        run.budget->toSettle = 0;
}

} // namespace

bool GateOptions::allows(const CaseResult& result) const {
    return std::ranges::any_of(allowSlower, [&](const std::string& glob) {
        return matchesGlob(result.id, glob) || glob == result.variant || result.id.starts_with(glob + "/");
    });
}

std::string GateOptions::describe() const {
    const std::set sorted(allowSlower.begin(), allowSlower.end());
    return fmt::format("threshold {:g}%{}{}", 100 * threshold, sorted.empty() ? "" : ", allowing ",
                       join({sorted.begin(), sorted.end()}, " "));
}

void listChangedCases(AgainstInfo& info, const std::vector<std::string>& current,
                      const std::vector<std::string>& other) {
    const auto onlyIn = [](const std::vector<std::string>& side, const std::vector<std::string>& opposite) {
        const std::set known(opposite.begin(), opposite.end());
        std::vector<std::string> only;
        std::ranges::copy_if(side, std::back_inserter(only),
                             [&](const std::string& id) { return !known.contains(id); });
        return only;
    };
    info.added = onlyIn(current, other);
    info.removed = onlyIn(other, current);
    info.sharedCases = current.size() - info.added.size();
}

void gateOnStored(Results& current, const StoredResults& earlier, const GateOptions& options) {
    const bool holdsTimes = std::ranges::any_of(
        allDevices(earlier.results), [](const Results* old) { return std::ranges::any_of(old->cases, isTimed); });
    for (Results* run : allDevices(current)) {
        if (!run->hasDevice())
            continue;
        if (!holdsTimes)
            throw Error({earlier.file}, "this run holds no times");
        gateDevice(*run, earlier, options);
    }
}

} // namespace toon
