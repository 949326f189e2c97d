#include "measure/ranking.h"

#include "base/text.h"
#include "measure/group.h"
#include "measure/quality.h"
#include "suite/shards.h"

#include <cmath>
#include <numeric>

namespace toon {
namespace {

struct Group {
    GroupPlan plan;
    double weight = 0;
    /// The sets of programs that no earlier group has compiled.
    double newPrograms = 0;
    /// Seconds of a frame for each unit of weight, once a member has been drawn.
    std::optional<double> speed;
};

/// Equal for variants that differ only in their uniforms and scenes.
Digest programsOf(const Variant& variant) {
    Hasher hash;
    for (const PassSpec& pass : variant.passes) {
        hash.add(pass.vertex.native(), pass.fragment.native(), pass.effect.native(), pass.technique,
                 pass.material.size());
        for (const auto& [name, define] : pass.defines)
            hash.add(name, define.value.value_or(""));
    }
    return hash.digest();
}

/// Slow groups go first: if their fewest rounds overrun their share of the budget, the quick ones can make it up.
std::vector<Group> groupsOf(const std::vector<Case>& cases, const Study* study, Results& results) {
    std::vector<Group> groups;
    std::map<std::string, std::size_t> indexOf;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        CaseResult& result = results.cases[i];
        if (result.outcome == Status::Skipped || (result.outcome == Status::Error && !result.picture.canBeAccepted))
            continue;
        const auto [entry, isNew] = indexOf.try_emplace(cases[i].group, groups.size());
        Group& group = isNew ? groups.emplace_back(Group{{.study = study}}) : groups[entry->second];
        group.plan.members.push_back({&cases[i], &result});
        group.weight += weightOf(cases[i]);
    }
    std::ranges::stable_sort(groups, std::greater(),
                             [](const Group& group) { return group.weight / double(group.plan.members.size()); });
    std::set<Digest> compiled;
    for (Group& group : groups) {
        for (const Member& member : group.plan.members) {
            const Variant& variant = *member.source->variant;
            group.newPrograms += compiled.insert(programsOf(variant)).second ? double(variant.passes.size()) : 0;
        }
    }
    return groups;
}

/// Foresees the least time that groups need, from one case of each of the first few.
class Forecast {
public:
    explicit Forecast(const Study* study) : study(study) {}

    void learn(Rig& rig, Group& group) {
        const Case& first = *group.plan.members.front().source;
        const Prepared& prepared = group.plan.prepared[{&first}] = rig.prepare({{&first}, true});
        if (prepared.failure)
            return;
        speed = *(group.speed = prepared.frameSeconds * prepared.framesPerSample / weightOf(first));
        const double compiling = (prepared.compile.compileAndLinkMs + prepared.compile.firstDrawMs) / 1e3;
        compileSeconds = std::max(compileSeconds, compiling / double(first.variant->passes.size()));
    }

    /// For preparing the group and for its fewest rounds.
    [[nodiscard]] double leastFor(const Group& group) const {
        const double inputs = study == nullptr ? 0 : double(study->inputs.size());
        // A subject is drawn twice before its rounds. One that repeats the work takes about a frame's time.
        const double subjects = 1 + (inputs == 0 ? 0 : inputs * double(study->repeatCounts.size()));
        const double quality = study != nullptr && study->quality != Study::Quality::None ? framesForQuality : 0;
        const double twin = 1 + 1 / double(group.plan.members.size());
        return group.weight * group.speed.value_or(speed) * ((2 + fewestSamples) * subjects * twin + quality) +
               group.newPrograms * (1 + inputs) * compileSeconds;
    }

    [[nodiscard]] double leastFor(std::span<const Group> groups) const {
        return std::accumulate(groups.begin(), groups.end(), 0.0,
                               [&](double sum, const Group& group) { return sum + leastFor(group); });
    }

private:
    const Study* study;
    double speed = 0;
    double compileSeconds = 0;
};

[[noreturn]] void refuse(double budget, double least, std::size_t cases) {
    // With room to spare, so that the budget which is named is not refused in its turn on a busier day.
    throw Error({},
                "--budget {:g} is too small: compiling {} and timing each {} times takes about {:.0f} s here. Use "
                "--budget {:.0f} or more, or --filter",
                budget, counted(cases, "case"), fewestSamples, std::ceil(least), std::ceil(1.6 * least));
}

} // namespace

void rankCases(const std::vector<Case>& cases, const Study* study, const TimingOptions& options, Results& results) {
    std::vector<Group> groups = groupsOf(cases, study, results);
    if (groups.empty())
        return;
    const double budget = options.seconds(std::min(60.0, 1.0 + double(cases.size())));
    const std::unique_ptr<Rig> rig = options.open(true);
    const auto now = [&] { return options.spent + rig->seconds(); };
    results.seed = options.seed;

    Forecast forecast(study);
    const double limit = options.limit().value_or(HUGE_VAL);
    try {
        constexpr std::size_t groupsToLearnFrom = 8;
        for (std::size_t i = 0; i < std::min(groups.size(), groupsToLearnFrom) && now() < limit / 2; ++i)
            forecast.learn(*rig, groups[i]);
    } catch (const OutOfTime&) {
        if (rig->cutShort().empty())
            refuse(budget, double(fewestSamples + 2) * now() + forecast.leastFor(groups), cases.size());
    }
    // With no frame drawn yet, a tenth of a second a case is the usual cost of compiling it.
    const double least = now() + (forecast.leastFor(groups) > 0 || now() < limit / 2 ? forecast.leastFor(groups)
                                                                                     : 0.1 * double(cases.size()));
    if (least > limit && rig->cutShort().empty())
        refuse(budget, least, cases.size());

    double casesLeft = double(cases.size());
    double wanted = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        GroupPlan& plan = groups[i].plan;
        const double own = forecast.leastFor(groups[i]);
        const double later = forecast.leastFor(std::span(groups).subspan(i + 1));
        // The forecast for later groups gets a margin. The last group takes all that is left.
        const double spare = std::max(0.0, budget - now() - own - 1.3 * later);
        const auto members = double(plan.members.size());
        plan.end =
            (i + 1 == groups.size() ? budget
                                    : std::min(now() + own + spare * members / casesLeft, budget - 1.3 * later)) -
            options.spent;
        casesLeft -= members;
        plan.seed = options.seed + i;
        plan.tick = [&] {
            options.progress(fmt::format("timing: group {} of {}, {:.0f} s of at most {:.0f} s", i + 1, groups.size(),
                                         now(), budget));
        };
        const std::vector<Member> all = plan.members;
        TimedGroup timed = timeGroup(*rig, std::move(plan));
        if (timed.result)
            results.groups.push_back(std::move(*timed.result));
        const bool isCutShort =
            std::ranges::any_of(all, [](const Member& member) { return member.result->outcome == Status::Undecided; });
        wanted += timed.secondsWanted + (isCutShort ? std::max(own, 1.0) : 0);
        try {
            rig->release();
        } catch (const OutOfTime&) {
            // The next group finds that out for itself.
        }
    }
    rig->describe(results);
    results.budget = {budget, now(), wanted > 0 ? 1.3 * (now() + wanted) : 0};
    if (study != nullptr)
        results.study = {study->title, study->baseline, marginOf(*study)};
}

} // namespace toon
