#include "stats/rounds.h"

#include "base/error.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace toon {
namespace {

/// Below this many rounds drift cannot be told from noise.
constexpr std::size_t enoughRounds = 30;
constexpr std::size_t mostRounds = 2000;

/// Blocks that are far slower than the others share half of the time. Each leaves when it has had its part.
class Hogs {
public:
    Hogs() = default;
    Hogs(const RoundPlan& plan, const Rounds& rounds) {
        std::vector<double> seconds;
        for (const auto& block : plan.blocks) {
            double& sum = seconds.emplace_back();
            for (const std::size_t subject : block)
                sum += median(rounds.frameTimes(subject)) / 1e9;
        }
        const double limit = 10 * quantile(seconds, 0.25);
        const auto count = std::ranges::count_if(seconds, [&](double each) { return each > limit; });
        for (std::size_t block = 0; block < seconds.size(); ++block) {
            if (seconds[block] > limit)
                lastRounds[block] = std::size_t(std::max(0.0, plan.seconds) / 2 / double(count) / seconds[block]);
        }
    }

    /// Returns how many rounds may follow before another has to leave.
    std::size_t close(std::size_t rounds, std::vector<bool>& isOpen) const {
        std::size_t next = mostRounds;
        for (const auto& [block, last] : lastRounds) {
            isOpen[block] = isOpen[block] && rounds < last;
            next = isOpen[block] ? std::min(next, last - rounds) : next;
        }
        return next;
    }

private:
    std::map<std::size_t, std::size_t> lastRounds;
};

void addRound(const RoundPlan& plan, const std::vector<bool>& isOpen, std::mt19937_64& random,
              std::vector<std::size_t>& order) {
    std::map<std::size_t, std::uint64_t> turnOfCluster;
    std::vector<std::tuple<std::uint64_t, std::uint64_t, std::size_t>> turns;
    for (std::size_t block = 0; block < isOpen.size(); ++block) {
        const std::uint64_t cluster =
            turnOfCluster.try_emplace(plan.clusters.empty() ? 0 : plan.clusters[block], random()).first->second;
        if (isOpen[block])
            turns.emplace_back(cluster, random(), block);
    }
    std::ranges::sort(turns);
    for (const auto& [cluster, turn, block] : turns) {
        const auto first = order.insert(order.end(), plan.blocks[block].begin(), plan.blocks[block].end());
        std::shuffle(first, order.end(), random);
    }
}

} // namespace

std::vector<double> frameTimes(const std::vector<PassTimes>& samples) {
    std::vector<double> times;
    times.reserve(samples.size());
    for (const PassTimes& passes : samples)
        times.push_back(std::accumulate(passes.begin(), passes.end(), 0.0));
    return times;
}

std::size_t Rounds::count() const {
    std::size_t most = 0;
    for (const auto& series : samples)
        most = std::max(most, series.size());
    return most;
}

void sampleRounds(const RoundPlan& plan, const Sampler& sampler, Rounds& rounds) {
    constexpr std::size_t mostVoidBatches = 10;
    std::mt19937_64 random(plan.seed);
    rounds = {};
    for (const auto& block : plan.blocks)
        rounds.samples.resize(rounds.samples.size() + block.size());
    std::vector<bool> isOpen(plan.blocks.size(), true);

    Hogs hogs;
    std::size_t voidBatches = 0;
    std::size_t nextLook = plan.firstLook;
    for (std::size_t batch = 1; batch > 0;) {
        if (std::ranges::count(isOpen, true) == 0)
            return;
        std::vector<std::size_t> order;
        for (std::size_t round = 0; round < batch; ++round)
            addRound(plan, isOpen, random, order);
        const double start = sampler.clock();
        if (auto times = sampler.sample(order)) {
            for (std::size_t i = 0; i < order.size(); ++i)
                rounds.samples[order[i]].push_back(std::move((*times)[i]));
        } else {
            rounds.droppedForTimer += batch;
            if (++voidBatches >= mostVoidBatches && rounds.count() < fewestSamples)
                throw Fatal("the GPU timer was disturbed in every attempt, so no time can be trusted");
        }
        const double now = sampler.clock();
        const std::size_t count = rounds.count();
        if (count == fewestSamples)
            hogs = {plan, rounds};
        const std::size_t untilAHogLeaves = hogs.close(count, isOpen);
        if (count >= mostRounds)
            return;
        if (count >= nextLook) {
            plan.look(rounds, isOpen);
            nextLook = count + count / 4;
        }
        // Short batches keep to the time allowed when the machine slows down.
        const double affordable = std::floor((plan.seconds - now) / std::max(now - start, 1e-6) * double(batch));
        batch = count < fewestSamples ? 1 : std::size_t(std::clamp(std::ceil(affordable / 4), 0.0, 8.0));
        batch = std::min({batch, untilAHogLeaves, std::max<std::size_t>(1, nextLook - count)});
    }
}

// Every subject counts alike in a round's speed, so this favours none of them.
void dropDrift(Rounds& rounds) {
    if (rounds.count() < enoughRounds)
        return;
    std::vector<double> level(rounds.count());
    std::size_t stayed = 0;
    for (std::size_t subject = 0; subject < rounds.samples.size(); ++subject) {
        const std::vector<double> times = rounds.frameTimes(subject);
        stayed += times.size() == level.size() ? 1 : 0;
        for (std::size_t round = 0; round < level.size() && times.size() == level.size(); ++round)
            level[round] += std::log(std::max(times[round], 1.0));
    }
    const double usual = median(level);
    for (double& value : level)
        value = std::abs(value - usual) / double(stayed);
    const double limit = std::max(6 * median(level), std::log(1.15));

    // What was unusual over the whole time may be most of what a subject has that left early.
    std::size_t spared = 0;
    for (const auto& series : rounds.samples) {
        const auto unusual =
            std::ranges::count_if(std::span(level).first(series.size()), [&](double each) { return each > limit; });
        if (series.size() < level.size() && 4 * std::size_t(unusual) > series.size())
            spared = std::max(spared, series.size());
    }
    for (auto& series : rounds.samples) {
        std::vector<PassTimes> kept;
        for (std::size_t round = 0; round < series.size(); ++round) {
            if (level[round] <= limit || round < spared)
                kept.push_back(std::move(series[round]));
        }
        series = std::move(kept);
    }
    rounds.droppedForDrift = level.size() - rounds.count();
}

} // namespace toon
