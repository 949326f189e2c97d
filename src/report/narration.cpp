#include "report/narration.h"

#include "base/text.h"
#include "device/compiler/trees.h"
#include "report/conclusions.h"
#include "report/costs.h"
#include "report/recommendation.h"
#include "report/undefined.h"
#include "report/wording.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace toon {
namespace {

constexpr std::string_view blankWarning =
    "the new picture is all one colour: is the mesh in view, and facing the camera?";

std::string describe(const BadValues& found) {
    const char* what = found.hasNan ? (found.hasInfinity ? "NaN and infinity" : "NaN") : "infinity";
    return fmt::format("{} in {} of {}, first at ({}, {}), within ({}, {}) to ({}, {})", what,
                       counted(found.pixels, "pixel"), found.pass.empty() ? "the frame" : "pass '" + found.pass + "'",
                       found.first[0], found.first[1], found.topLeft[0], found.topLeft[1], found.bottomRight[0],
                       found.bottomRight[1]);
}

std::string describe(const Against& against, const std::optional<Timing>& timing) {
    if (against.verdict == Speed::Slower && against.ratio) {
        const auto [median, low, high] = *against.ratio;
        return fmt::format("slower by {:.1f}% ({:.1f}% to {:.1f}%){}", 100 * (median - 1), 100 * (low - 1),
                           100 * (high - 1), against.isAllowed ? ", which --allow-slower accepts" : "");
    }
    if (against.verdict != Speed::Inconclusive)
        return {};
    if (timing && timing->isBoundBySubmission())
        return "too light for this browser to tell whether it is slower";
    return against.ratio && isBounded(*against.ratio)
               ? "too noisy to tell whether it is slower: " + percentChange(*against.ratio)
               : "it has too few times to tell whether it is slower";
}

/// A line for each stage that grew, or that gained what a count cannot judge.
std::string describeCosts(const std::vector<CostChange>& changes) {
    std::vector<std::string> lines;
    for (const CostChange& change : changes) {
        if (change.verdict == Speed::Slower || change.verdict == Speed::Inconclusive)
            lines.push_back(fmt::format("{} ({}, {}){}{}", describe(change), change.pass, change.stage,
                                        change.verdict == Speed::Slower ? "" : ", which counts cannot judge",
                                        change.isAllowed ? ", which --allow-slower accepts" : ""));
    }
    return join(lines, "\n");
}

std::string describeUndefined(const PictureCheck& picture) {
    std::vector<std::string> lines;
    for (const UndefinedUse& use : picture.undefined) {
        if (use.waiver.empty())
            lines.push_back(describe(use).str());
    }
    if (picture.failsStrictly && !picture.unsanitized.empty())
        lines.push_back("it could not be searched for undefined operations: " + picture.unsanitized);
    return join(lines, "\n");
}

std::string messageOf(const CaseResult& result, const Results& run, bool gatesNothing) {
    const PictureCheck& picture = result.picture;
    std::vector<std::string> parts{
        picture.unstablePixels == 0 ? ""
                                    : fmt::format("two fresh draws differ in {}, so this picture cannot be a reference",
                                                  counted(picture.unstablePixels, "pixel")),
        picture.badValues
            ? describe(*picture.badValues) + (picture.badValues->waiver.empty() ? "" : ", which is waived")
            : "",
        picture.missingReference.empty() ? picture.cause : "there is no reference " + picture.missingReference,
        result.outcome == Status::Fail ? describeUndefined(picture) : "",
        toText(result.errors),
        picture.isBlank ? std::string(blankWarning) : "",
        result.outcome != Status::Undecided
            ? ""
            : (run.cutShort.empty() ? "its time was not judged" : "the run ended before it was done"),
        result.against && run.hasDevice() ? describe(*result.against, result.timing) : "",
        describeCosts(result.costChanges),
        result.otherErrors.empty()
            ? ""
            : "counts as new, since the other version cannot be drawn: " + toText(result.otherErrors)};
    std::erase(parts, "");
    if (parts.empty() && result.status == Status::Undecided)
        return gatesNothing ? "the other side has no such case" : "too noisy to tell at some commit";
    return (picture.wasAccepted ? "accepted: " : "") + join(parts, "; ");
}

void noteBrowserTimes(const Results& run, std::vector<std::string>& notes) {
    const TimerInfo& timer = run.timer;
    const auto bound = std::ranges::count_if(
        run.cases, [](const CaseResult& each) { return each.timing && each.timing->isBoundBySubmission(); });
    if (timer.timesWholeFrames)
        notes.emplace_back("This browser can time only whole frames truly, so there are no times for single passes.");
    if (bound > 0)
        notes.push_back(
            fmt::format("Most of the time of {} goes on the browser's calls, which hides what the shaders cost. "
                        "A larger --size lets that show.",
                        counted(std::size_t(bound), "case")));
    if (timer.slowdown >= 0.15)
        notes.push_back(
            fmt::format("The device slowed by {:.0f}% during the run, as a phone does when it warms. Ranks and "
                        "verdicts hold, being from paired samples, but times from different moments do not "
                        "compare.",
                        100 * timer.slowdown));
}

void noteMeasuring(const Results& run, std::vector<std::string>& notes) {
    if (!run.cutShort.empty())
        notes.push_back(fmt::format("The run was cut short: {}.", run.cutShort));
    noteBrowserTimes(run, notes);
    if (!run.device.standsInFor.empty())
        notes.push_back(fmt::format("A GPU could not be opened ({}), so {} drew these pictures.",
                                    run.device.standsInFor, run.device.describe()));
    if (!run.timer.isProven())
        notes.push_back(
            fmt::format("No timer passed its trial on this device, so these times are by {}, which failed too "
                        "({}). Do not rely on them.",
                        run.timer.method, run.timer.trials.back().detail));
    const auto unchecked =
        std::ranges::count_if(run.cases, [](const CaseResult& each) { return each.picture.isNanUnchecked; });
    if (unchecked > 0)
        notes.push_back(
            fmt::format("NaN and infinity could not be looked for in {}: this device lacks the float targets. "
                        "The pictures were compared.",
                        counted(std::size_t(unchecked), "case")));
    const auto isUnsanitized = [](const CaseResult& each) { return !each.picture.unsanitized.empty(); };
    if (const auto first = std::ranges::find_if(run.cases, isUnsanitized); first != run.cases.end())
        notes.push_back(fmt::format("{} could not be searched for undefined operations, {} because of {}",
                                    counted(std::size_t(std::ranges::count_if(run.cases, isUnsanitized)), "case"),
                                    first->id, first->picture.unsanitized));
    for (const CaseResult& result : run.cases) {
        if (result.picture.wasAccepted && result.picture.isBlank)
            notes.push_back(fmt::format("{} was accepted; {}", result.id, blankWarning));
    }
    if (const auto& budget = run.budget; budget && budget->spent > 1.2 * budget->seconds + 0.5)
        notes.push_back(
            fmt::format("Timing took {:.1f} s, past the budget of {:g} s: compiling and the {} rounds that an "
                        "interval needs did not fit.",
                        budget->spent, budget->seconds, fewestSamples));
}

void noteCompiling(const Results& run, std::vector<std::string>& notes) {
    if (!run.missingGpus.empty())
        notes.push_back(fmt::format("This machine has no compiler for {}. `{}` gets them.", join(run.missingGpus, ", "),
                                    compiler::fetchCommand));
    std::set<std::string> onDesktop;
    std::set<std::string> looping;
    for (const CaseResult& result : run.cases) {
        for (const PassCost& pass : result.costs) {
            if (std::ranges::any_of(pass.byGpu, [](const auto& cost) { return cost.second.api == "gl"; }))
                onDesktop.insert(result.variant);
            const auto loops = [](const auto& cost) {
                return cost.second.vertex.loops > 0 || cost.second.fragment.loops > 0;
            };
            if (!run.hasDevice() && result.against && !result.against->isIdentical &&
                std::ranges::any_of(pass.byGpu, loops))
                looping.insert(result.variant);
        }
    }
    if (!looping.empty())
        notes.push_back("These changed and have a loop, whose turns only `bench --against` can see: " +
                        join({looping.begin(), looping.end()}, ", "));
    if (!onDesktop.empty() && (run.hasDevice() || run.identity->api != "gl"))
        notes.push_back("OpenGL ES refuses these, so their costs are of desktop GLSL, which has no precision: " +
                        join({onDesktop.begin(), onDesktop.end()}, ", "));
}

void noteGating(const Results& run, std::vector<std::string>& notes) {
    const auto& against = run.against;
    const std::size_t undecided = run.count(Status::Undecided);
    if (run.gatesNothing())
        notes.push_back(
            fmt::format("No case can be drawn on both sides of {}, so the gate compared nothing. A new pose, sweep "
                        "or name changes the ids.",
                        against->name));
    else if (undecided > 0 && run.cutShort.empty())
        notes.push_back(fmt::format("{} could not be decided, which may hide a slowdown.", counted(undecided, "case")));
    if (run.budget && run.budget->toSettle > 0 && run.cutShort.empty())
        notes.push_back(
            fmt::format("The budget of {:g} s left questions open. About --budget {:.0f} would settle them.",
                        run.budget->seconds, std::ceil(std::max(run.budget->toSettle, 1.5 * run.budget->seconds))));
    if (against && !against->paired)
        notes.push_back(fmt::format(
            "The two runs were not paired, so each interval is widened by {:.0f}% for drift of the machine. "
            "`bench --against` a suite or revision is far more sensitive.",
            100 * against->widening));
    if (against && !against->otherDriver.empty())
        notes.push_back(fmt::format("The driver changed from {}.", against->otherDriver));
    if (!run.untracked.empty())
        notes.push_back("Git has no older version of these, so today's serve every revision: " +
                        join(run.untracked, ", "));
}

} // namespace

void narrate(Results& results) {
    for (Results* run : allDevices(results)) {
        const bool gatesNothing = run->gatesNothing();
        for (CaseResult& result : run->cases)
            result.message = messageOf(result, *run, gatesNothing);
        run->notes.clear();
        std::ranges::transform(run->warnings, std::back_inserter(run->notes), &Diagnostic::str);
        std::ranges::transform(undefinedWarnings(*run), std::back_inserter(run->notes), &Diagnostic::str);
        noteMeasuring(*run, run->notes);
        noteCompiling(*run, run->notes);
        noteGating(*run, run->notes);
        if (verdictOf(*run) == Verdict::NothingRan)
            run->notes.emplace_back("No case ran, so nothing was checked.");
        // A run of release 0.1.0 has its conclusions, and not the findings behind them.
        const bool hasFindings =
            std::ranges::any_of(run->cases, [](const CaseResult& each) { return each.finding.has_value(); });
        if (run->study && (hasFindings || !run->compilers.empty())) {
            run->study->conclusions = drawConclusions(*run);
            std::ranges::move(concludeCosts(*run), std::back_inserter(run->study->conclusions));
            std::vector<Recommendation>& advice = run->study->recommendations = recommendByCosts(*run);
            if (auto timed = recommendByTime(*run))
                advice.insert(run->device.software ? advice.end() : advice.begin(), std::move(*timed));
        }
    }
}

} // namespace toon
