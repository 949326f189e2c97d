#include "measure/chains.h"

#include "stats/sequential.h"
#include "suite/shards.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace toon {
namespace {

/// A lone version has nothing to decide, and gets these rounds for its time.
constexpr std::size_t roundsAlone = 7;
/// A long chain's drift is its headline, so it is sampled until it is known to 2% either way, or for this many rounds.
constexpr double driftWidth = 1.04;
constexpr std::size_t mostDriftRounds = 200;
/// Past this a step lies on the very edge of the promise.
constexpr std::size_t mostRounds = 20'000;

/// One chain, and how far its timing is.
class Contest {
public:
    Contest(Chain& chain, const Gate& gate) : chain(chain), gate(gate) {}

    [[nodiscard]] bool isOpen() const { return !isPrepared || !needed().empty(); }
    [[nodiscard]] double weight() const { return weightOf(*chain.nodes.back().source) * double(chain.nodes.size()); }

    /// Returns false if a version has to wait, because its first draw outlasted the patience.
    bool prepare(Rig& rig, double patience) {
        for (; preparedNodes < chain.nodes.size(); ++preparedNodes) {
            Chain::Node& node = chain.nodes[preparedNodes];
            node.prepared = rig.prepare({{node.source}, false, patience});
            if (node.prepared.failure.outcome == Status::Undecided)
                return false;
        }
        if (!std::exchange(isPrepared, true))
            link();
        return true;
    }

    [[nodiscard]] double roundSeconds() const {
        double seconds = 0;
        for (const Chain::Node* node : needed())
            seconds += (node->samples.empty() ? node->prepared.frameSeconds : median(frameTimes(node->samples)) / 1e9) *
                       chain.framesPerSample;
        return std::max(seconds * overhead, 1e-6);
    }

    /// The rounds before which no verdict can come.
    [[nodiscard]] std::size_t roundsToBound() const {
        const std::size_t fewest = drawable.size() > 1 ? fewestToBound(gate.alarmAlpha()) : roundsAlone;
        return fewest - std::min(fewest, rounds);
    }

    void sample(Rig& rig, std::size_t count, std::mt19937_64& random) {
        // Neighbours run back to back, and chance decides which goes first.
        const std::vector<Chain::Node*> nodes = needed();
        std::vector<Chain::Node*> owners;
        for (std::size_t round = 0; round < count; ++round) {
            if (random() % 2 == 0)
                owners.insert(owners.end(), nodes.begin(), nodes.end());
            else
                owners.insert(owners.end(), nodes.rbegin(), nodes.rend());
        }
        std::vector<Order> orders(owners.size());
        std::ranges::transform(owners, orders.begin(), [&](const Chain::Node* node) {
            return Order{{node->source}, chain.framesPerSample};
        });
        try {
            const double expected = roundSeconds() / overhead * double(count);
            const double start = rig.seconds();
            auto times = rig.sample(orders);
            overhead = std::clamp((rig.seconds() - start) / expected, 1.0, 2.0);
            constexpr int mostVoidBatches = 10;
            voidBatches = times ? 0 : voidBatches + 1;
            if (voidBatches >= mostVoidBatches)
                throw Fatal("the GPU timer was disturbed in every attempt, so no time can be trusted");
            for (std::size_t i = 0; times && i < owners.size(); ++i)
                owners[i]->samples.push_back(std::move((*times)[i]));
            rounds += times ? count : 0;
            judge(false);
        } catch (const SubjectLost& loss) {
            Chain::Node& lost = *owners[loss.order];
            lost.prepared.failure = {Status::Error, {{lost.source->variant->place, loss.why}}};
            link();
        }
    }

    /// Returns about how many more seconds the steps that stay inconclusive would take.
    double finish() {
        if (!isPrepared) {
            for (Chain::Node& node : std::span(chain.nodes).subspan(preparedNodes))
                node.prepared.failure = {Status::Undecided};
            return 0;
        }
        judge(true);
        double wanted = 0;
        for (std::size_t i = 1; i < drawable.size(); ++i) {
            if (drawable[i]->step->verdict == Speed::Inconclusive)
                wanted = std::max({wanted, 1.5 * double(rounds), roundsToDecide(timesOf(i), timesOf(i - 1), gate)});
        }
        return std::max(0.0, wanted - double(rounds)) * roundSeconds();
    }

    /// A frame that waits for its calls may hide a slowdown, however long it is sampled.
    void doubtWhatSubmissionHides() {
        for (Chain::Node* node : drawable) {
            if (node->step && node->step->verdict != Speed::Slower && node->samples.size() >= fewestSamples &&
                timingOf(node->prepared, chain.framesPerSample, node->samples).isBoundBySubmission())
                node->step->verdict = Speed::Inconclusive;
        }
    }

    [[nodiscard]] std::size_t roundsTaken() const { return rounds; }
    [[nodiscard]] bool wasReached() const { return isPrepared; }

private:
    [[nodiscard]] std::vector<double> timesOf(std::size_t i) const { return frameTimes(drawable[i]->samples); }

    /// Starts afresh with the versions that can be drawn.
    void link() {
        drawable.clear();
        std::vector<const Prepared*> prepared;
        for (Chain::Node& node : chain.nodes) {
            node.samples.clear();
            node.step.reset();
            if (node.prepared.failure)
                continue;
            if (!drawable.empty())
                node.step.emplace();
            drawable.push_back(&node);
            prepared.push_back(&node.prepared);
        }
        chain.framesPerSample = commonFrames(prepared);
        chain.drift.reset();
        rounds = 0;
    }

    void judge(bool isFinal) {
        for (std::size_t i = 1; i < drawable.size(); ++i) {
            if (drawable[i]->step->verdict == Speed::Inconclusive)
                drawable[i]->step = comparePaired(timesOf(i), timesOf(i - 1), gate, isFinal);
        }
        if (drawable.size() > 1)
            chain.drift = drawable.size() == 2 ? drawable[1]->step
                                               : comparePaired(timesOf(drawable.size() - 1), timesOf(0), gate, isFinal);
    }

    /// The versions that the next round has to sample.
    [[nodiscard]] std::vector<Chain::Node*> needed() const {
        if (drawable.size() < 2 || rounds >= mostRounds)
            return rounds < roundsAlone ? drawable : std::vector<Chain::Node*>();
        const auto isUnsure = [](const Chain::Node* node) {
            return node->step && node->step->verdict == Speed::Inconclusive;
        };
        const auto& drift = chain.drift;
        const bool wantsDrift = drawable.size() > 2 && rounds < mostDriftRounds &&
                                (!drift || drift->ratio.high > driftWidth * drift->ratio.low);
        // Each version is charted against the first, so the two ends stay for as long as any other.
        const bool wantsEnds = wantsDrift || std::ranges::any_of(drawable, isUnsure);
        std::vector<Chain::Node*> nodes;
        for (std::size_t i = 0; i < drawable.size(); ++i) {
            if (i == 0 || i + 1 == drawable.size() ? wantsEnds : isUnsure(drawable[i]) || isUnsure(drawable[i + 1]))
                nodes.push_back(drawable[i]);
        }
        return nodes;
    }

    Chain& chain;
    Gate gate;
    std::size_t preparedNodes = 0;
    bool isPrepared = false;
    std::vector<Chain::Node*> drawable;
    std::size_t rounds = 0;
    int voidBatches = 0;
    /// The wall clock of a batch over its samples' sum.
    double overhead = 1;
};

/// Samples until the chain is decided or its turn is over. Returns whether it took a round.
bool visit(Rig& rig, Contest& contest, double turnEnd, double deadline, std::mt19937_64& random) {
    constexpr double batchSeconds = 0.02;
    bool hasSampled = false;
    while (contest.isOpen() && (!hasSampled || rig.seconds() < turnEnd)) {
        const double round = contest.roundSeconds();
        const double affordable = std::floor((deadline - rig.seconds()) / round);
        if (affordable < 1)
            break;
        const double worthALook = std::max({1.0, double(contest.roundsToBound()), double(contest.roundsTaken()) / 16,
                                            std::min(4.0, batchSeconds / round)});
        contest.sample(
            rig, std::size_t(std::min({worthALook, std::ceil(affordable / 2), std::ceil(10 * batchSeconds / round)})),
            random);
        hasSampled = true;
    }
    return hasSampled;
}

} // namespace

double timeChains(Rig& rig, std::vector<Chain>& chains, const ChainOptions& options) {
    Gate gate{options.threshold, 0};
    for (const Chain& chain : chains)
        gate.cases += chain.nodes.size() - 1;
    gate.cases = std::max<std::size_t>(gate.cases, 1);
    std::vector<Contest> contests;
    contests.reserve(chains.size());
    std::vector<Contest*> open;
    open.reserve(chains.size());
    for (Chain& chain : chains)
        open.push_back(&contests.emplace_back(chain, gate));
    std::ranges::stable_sort(open, {}, &Contest::weight);

    const double start = rig.seconds();
    std::mt19937_64 random(options.seed);
    try {
        // In each sweep every open chain gets an equal share of what is left. The first sweep passes over those that
        // turn out too slow for their share, so that they get only what the others leave.
        for (bool isFirst = true, hasMoved = true; !open.empty() && hasMoved; isFirst = false) {
            hasMoved = isFirst;
            for (std::size_t i = 0; i < open.size() && rig.seconds() < options.deadline; ++i) {
                Contest& contest = *open[i];
                const auto undecided = std::ranges::count_if(open, &Contest::isOpen);
                options.progress(fmt::format("timing: {} of {} changed cases open, {:.0f} s of at most {:.0f} s",
                                             undecided, chains.size(), rig.seconds(), options.deadline));
                // A turn too short to decide anything would only spend the budget on compiling.
                const double share = std::max(0.25, (options.deadline - rig.seconds()) / double(open.size() - i));
                const bool mayWait = isFirst && undecided > 1;
                const bool isReady = contest.prepare(rig, mayWait ? std::max(1.0, share / 2) : 1e9);
                if (isReady && !(mayWait && contest.roundSeconds() * double(contest.roundsToBound()) > share))
                    hasMoved = visit(rig, contest, rig.seconds() + share, options.deadline, random) || hasMoved;
                rig.release();
            }
            std::erase_if(open, [](const Contest* contest) { return !contest->isOpen(); });
            std::ranges::stable_sort(open, {}, [](const Contest* contest) {
                return contest->wasReached() ? contest->roundSeconds() * double(contest->roundsToBound() + 1)
                                             : HUGE_VAL;
            });
        }
    } catch (const OutOfTime&) {
        // What has no verdict by now is inconclusive.
    }

    const auto reached = double(std::ranges::count_if(contests, &Contest::wasReached));
    double more = 0;
    for (Contest& contest : contests) {
        more += contest.finish();
        contest.doubtWhatSubmissionHides();
    }
    // One that was never reached is taken to be like the others.
    return more +
           (double(contests.size()) - reached) * std::max(1.0, (rig.seconds() - start + more) / std::max(reached, 1.0));
}

void timeChains(std::vector<Chain>& chains, double threshold, const TimingOptions& timing, Results& results) {
    if (chains.empty())
        return;
    double steps = 0;
    for (const Chain& chain : chains)
        steps += std::max(1.0, double(chain.nodes.size()) - 1);
    // A case stops as soon as it is decided, so a generous default costs nothing on a quiet machine.
    const double seconds = timing.seconds(30 + 10 * steps);
    const std::unique_ptr<Rig> rig = timing.open(false);
    const double more = timeChains(*rig, chains, {threshold, seconds - timing.spent, timing.seed, timing.progress});
    rig->describe(results);
    results.seed = timing.seed;
    const double spent = timing.spent + rig->seconds();
    results.budget = {seconds, spent, more > 0 ? 1.5 * (spent + more) : 0};
}

} // namespace toon
