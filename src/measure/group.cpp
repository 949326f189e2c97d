#include "measure/group.h"

#include <algorithm>
#include <cmath>

namespace toon {
namespace {

/// Errors this close are a tie: the supersampled render is itself only an estimate.
constexpr double qualityMargin = 1.05;
/// Cases that share a rank are called equal if they are known to be this close.
constexpr double tieMargin = 0.05;

/// The subjects of one member that could be drawn. Each stands in a block of the rounds.
struct Entry {
    Member member;
    std::size_t frameBlock = 0;
    /// By the study's input. Such a block has a subject for each repeat count.
    std::vector<std::size_t> slopeBlocks;

    /// Where the work is timed alone that decides, since a frame's other costs can hide it.
    [[nodiscard]] std::size_t costBlock() const { return slopeBlocks.empty() ? frameBlock : slopeBlocks.front(); }
};
using Ranking = std::vector<const Entry*>;

/// A slope is a difference of two times, and needs many samples. So on a device that takes long over a frame it is
/// measured on a smaller one. A GPU gets the whole frame, which it needs to be kept busy.
int shrinkFor(double frameSeconds, glm::ivec2 size) {
    constexpr double quickFrame = 0.0005;
    constexpr int smallestSide = 256;
    return frameSeconds > quickFrame ? std::max(1, std::min(size.x, size.y) / smallestSide) : 1;
}

class GroupTimer {
public:
    GroupTimer(Rig& rig, GroupPlan groupPlan) : rig(rig), plan(std::move(groupPlan)) {}

    TimedGroup run() {
        try {
            while (!takeRounds()) {
            }
        } catch (const OutOfTime&) {
            // The rounds so far stand.
        }
        if (rounds.count() < fewestSamples) {
            for (const Member& member : plan.members)
                member.result->fail(Status::Undecided, {});
            return {};
        }
        TimedGroup timed;
        // Before rounds are dropped, as that could turn a standing that sampling had stopped on.
        for (const auto& [label, ranking] : rankings)
            timed.secondsWanted += plan.study == nullptr ? 0 : findStandings(methodsOf(ranking));
        dropDrift(rounds);
        timed.result = {plan.members.front().source->group, rounds.count(), rounds.droppedForDrift,
                        rounds.droppedForTimer,
                        pairedRatio(timesOf(blocks.size() - 1), timesOf(entries.front().frameBlock))};
        // The interval of each ratio covers chance. What twins differ by on top of that is bias, and no difference.
        const double bias = std::max(0.005, std::abs(std::log(timed.result->control.median)));
        for (const auto& [label, ranking] : rankings)
            record(label, ranking, bias);
        return timed;
    }

private:
    /// Returns the block's position, or throws why one of its subjects cannot be drawn.
    std::size_t addBlock(const std::vector<Subject>& members, bool countsPixels) {
        std::vector<const Prepared*> all;
        for (const Subject& subject : members) {
            plan.tick();
            if (!plan.prepared.contains(subject))
                plan.prepared[subject] = rig.prepare({subject, countsPixels});
            all.push_back(&plan.prepared[subject]);
            if (all.back()->failure)
                throw Failure(all.back()->failure);
        }
        std::vector<std::size_t>& block = blocks.emplace_back();
        for (const Subject& subject : members) {
            block.push_back(orders.size());
            orders.push_back({subject, commonFrames(all)});
        }
        return blocks.size() - 1;
    }

    Entry enter(const Member& member) {
        Entry entry{member, addBlock({{member.source}}, true)};
        if (plan.study == nullptr)
            return entry;
        if (entries.empty())
            shrink = shrinkFor(plan.prepared.at({member.source}).frameSeconds, member.source->variant->scene.size);
        for (std::size_t input = 0; input < plan.study->inputs.size(); ++input) {
            std::vector<Subject> steps;
            for (const double repeats : plan.study->repeatCounts)
                steps.push_back({member.source, plan.study, input, repeats, shrink});
            entry.slopeBlocks.push_back(addBlock(steps, false));
        }
        if (plan.study->quality != Study::Quality::None && !member.result->quality)
            member.result->quality = rig.measureQuality(*member.source, plan.study->quality);
        return entry;
    }

    void drop(const Case* source, const Failure& failure) {
        const auto member = std::ranges::find(plan.members, source, &Member::source);
        member->result->fail(failure.outcome, failure.errors);
        plan.members.erase(member);
    }

    void enterAll() {
        entries.clear();
        blocks.clear();
        orders.clear();
        rankings.clear();
        rounds = {};
        for (const Member& member : std::vector(plan.members)) {
            const std::pair known(blocks.size(), orders.size());
            try {
                entries.push_back(enter(member));
            } catch (const Failure& failure) {
                blocks.resize(known.first);
                orders.resize(known.second);
                drop(member.source, failure);
            }
        }
        for (const Entry& entry : entries)
            rankings[rankingOf(*entry.member.source, plan.study != nullptr)].push_back(&entry);
    }

    /// Returns false if a member was lost, and the rounds have to start again without it.
    bool takeRounds() {
        enterAll();
        if (entries.empty())
            return true;
        const Case* first = entries.front().member.source;
        std::vector<Order> batch;
        try {
            addBlock({{.source = first, .isTwin = true}}, false);
            orders.back().frames = orders.front().frames;
            const double start = rig.seconds();
            const auto sample = [&](const std::vector<std::size_t>& subjects) {
                plan.tick();
                batch.resize(subjects.size());
                std::ranges::transform(subjects, batch.begin(), [&](std::size_t subject) { return orders[subject]; });
                return rig.sample(batch);
            };
            sampleRounds({blocks, clusters(), [this](const Rounds&, std::vector<bool>& isOpen) { closePlaced(isOpen); },
                          plan.study == nullptr ? std::size_t{30} : std::size_t{12}, plan.end - start, plan.seed},
                         {sample, [&] { return rig.seconds() - start; }}, rounds);
            return true;
        } catch (const SubjectLost& loss) {
            const Case* source = batch[loss.order].subject.source;
            drop(source, {Status::Error, {{source->variant->place, loss.why}}});
        } catch (const Failure& failure) {
            drop(first, failure);
        }
        return false;
    }

    /// The frames of a ranking are compared with each other, and so are its slopes under one input.
    [[nodiscard]] std::vector<std::size_t> clusters() const {
        std::vector<std::size_t> numbers(blocks.size());
        for (const auto& [label, ranking] : rankings) {
            for (const Entry* entry : ranking) {
                numbers[entry->frameBlock] = ranking.front()->frameBlock;
                for (std::size_t input = 0; input < entry->slopeBlocks.size(); ++input)
                    numbers[entry->slopeBlocks[input]] = ranking.front()->slopeBlocks[input];
            }
        }
        return numbers;
    }

    /// A frame's time by round, or for a block of several repeat counts the time of one more repeat.
    [[nodiscard]] std::vector<double> timesOf(std::size_t block) const {
        Series series;
        for (const std::size_t subject : blocks[block])
            series.push_back(rounds.frameTimes(subject));
        return series.size() == 1 ? series.front() : slopesByRound(plan.study->repeatCounts, series);
    }

    [[nodiscard]] Series seriesOf(const Ranking& ranking, const auto& blockOf) const {
        Series series;
        for (const Entry* entry : ranking)
            series.push_back(timesOf(std::invoke(blockOf, *entry)));
        return series;
    }

    [[nodiscard]] Ranking methodsOf(Ranking ranking) const {
        std::erase_if(ranking,
                      [&](const Entry* entry) { return entry->member.result->variant == plan.study->baseline; });
        return ranking;
    }

    void closePlaced(std::vector<bool>& isOpen) const {
        std::vector<bool> isWanted(isOpen.size());
        for (const auto& [label, all] : rankings) {
            const Ranking ranking = plan.study == nullptr ? all : methodsOf(all);
            const Series costs = seriesOf(ranking, &Entry::costBlock);
            const std::vector<Contender> contenders =
                plan.study == nullptr ? std::vector<Contender>() : findCheapest(costs, marginOf(*plan.study), false);
            for (std::size_t i = 0; i < ranking.size(); ++i) {
                bool wants = !contenders.empty() && contenders[i].roundsWanted > 0;
                for (std::size_t j = 0; contenders.empty() && !wants && j < ranking.size(); ++j)
                    wants = i != j && isOpen[ranking[j]->costBlock()] && !isPlacedAgainst(costs[i], costs[j]);
                isWanted[ranking[i]->costBlock()] = wants && isOpen[ranking[i]->costBlock()];
            }
        }
        // The control stays for as long as the cases that it vouches for.
        if (plan.study == nullptr && std::ranges::count(isWanted, true) > 0)
            isWanted.back() = isWanted[entries.front().frameBlock] = true;
        for (std::size_t block = 0; block < isOpen.size(); ++block)
            isOpen[block] = isOpen[block] && isWanted[block];
    }

    /// Returns the seconds that it would take to settle those left unsettled.
    double findStandings(const Ranking& methods) {
        if (methods.size() < 2)
            return 0;
        const double margin = marginOf(*plan.study);
        const Series costs = seriesOf(methods, &Entry::costBlock);
        const std::vector<Contender> contenders = findCheapest(costs, margin, true);
        const auto errorOf = [&](std::size_t i) {
            const auto& quality = methods[i]->member.result->quality;
            return quality && !quality->isTranslucent ? quality->error() : HUGE_VAL;
        };
        double seconds = 0;
        for (std::size_t i = 0; i < methods.size(); ++i) {
            Finding& finding =
                methods[i]->member.result->finding.emplace(Finding{contenders[i].standing, std::isfinite(errorOf(i))});
            for (std::size_t j = 0; j < methods.size(); ++j) {
                const bool isCleaner = errorOf(j) * qualityMargin < errorOf(i);
                finding.isCleanest = finding.isCleanest && !isCleaner;
                finding.isBeaten = finding.isBeaten ||
                                   (isCleaner && std::isfinite(errorOf(i)) && finding.standing == Standing::Dearer &&
                                    pairedRatio(costs[i], costs[j]).low > 1 + margin);
            }
            for (const std::size_t subject : blocks[methods[i]->costBlock()])
                seconds += std::max(0.0, contenders[i].roundsWanted - double(costs[i].size())) *
                           orders[subject].frames * median(rounds.frameTimes(subject)) / 1e9;
        }
        const bool isSettled = std::ranges::count(contenders, Standing::Unsettled, &Contender::standing) == 0;
        return isSettled ? 0 : std::max(seconds, 1.0);
    }

    void record(const std::string& label, const Ranking& ranking, double bias) {
        const Series frames = seriesOf(ranking, &Entry::frameBlock);
        const std::vector<double>& cheapest = frames[pairedOrder(frames).front()];
        const std::vector<int> places = rankWithTies(frames, bias);
        for (std::size_t i = 0; i < ranking.size(); ++i) {
            CaseResult& result = *ranking[i]->member.result;
            const std::size_t subject = blocks[ranking[i]->frameBlock].front();
            result.timing =
                timingOf(plan.prepared.at(orders[subject].subject), orders[subject].frames, rounds.samples[subject]);
            result.rank = {label, ranking[i]->member.source->group, places[i], false, pairedRatio(frames[i], cheapest)};
            for (std::size_t j = 0; j < ranking.size(); ++j)
                result.rank->isUnsettled = result.rank->isUnsettled || (i != j && places[i] == places[j] &&
                                                                        !areEqual(frames[i], frames[j], tieMargin));
        }
        for (std::size_t input = 0; input < ranking.front()->slopeBlocks.size(); ++input) {
            const Series slopes = seriesOf(ranking, [&](const Entry& entry) { return entry.slopeBlocks[input]; });
            const std::vector<int> alone = rankWithTies(slopes, bias);
            for (std::size_t i = 0; i < ranking.size(); ++i) {
                CaseResult& result = *ranking[i]->member.result;
                // Where shaded pixels cannot be counted, the frame's pixels stand in.
                const std::uint64_t shaded = result.timing->shadedPixels;
                const double pixels =
                    (shaded > 0 ? double(shaded) : double(result.size[0]) * result.size[1]) / (shrink * shrink);
                const Estimate slope = estimateMedian(slopes[i]);
                result.slopes.push_back({plan.study->inputs[input].first,
                                         {slope.median / pixels, slope.low / pixels, slope.high / pixels},
                                         alone[i]});
            }
        }
    }

    Rig& rig;
    GroupPlan plan;
    std::vector<Entry> entries;
    std::map<std::string, Ranking> rankings;
    /// The last block is the control: the first entry's twin.
    std::vector<std::vector<std::size_t>> blocks;
    std::vector<Order> orders;
    Rounds rounds;
    int shrink = 1;
};

} // namespace

double marginOf(const Study& study) {
    // The work alone is a part of a frame, so the same difference is a larger fraction of it.
    return study.inputs.empty() ? tieMargin : 3 * tieMargin;
}

TimedGroup timeGroup(Rig& rig, GroupPlan plan) {
    return GroupTimer(rig, std::move(plan)).run();
}

} // namespace toon
