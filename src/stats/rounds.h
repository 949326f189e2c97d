#pragma once

#include "stats/estimate.h"

#include <cstdint>
#include <functional>
#include <optional>

namespace toon {

/// One sample: the nanoseconds of each step of a frame.
using PassTimes = std::vector<double>;

std::vector<double> frameTimes(const std::vector<PassTimes>& samples);

struct Rounds {
    /// samples[subject][round]. A subject that left early has the first rounds only.
    std::vector<std::vector<PassTimes>> samples;
    std::size_t droppedForDrift = 0;
    std::size_t droppedForTimer = 0;

    /// Of the subjects that stayed longest.
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] std::vector<double> frameTimes(std::size_t subject) const {
        return toon::frameTimes(samples[subject]);
    }
};

/// What to sample, and when to stop.
struct RoundPlan {
    /// Every subject, numbered from 0, stands in one block. The subjects of a block run back to back.
    std::vector<std::vector<std::size_t>> blocks;
    /// For each block, or for none: those of one number run one after another, so that the machine's moods meet the
    /// blocks that are compared alike.
    std::vector<std::size_t> clusters;
    /// Asked now and then from `firstLook` rounds on. It clears the flag of each block that needs no more rounds.
    std::function<void(const Rounds&, std::vector<bool>& isOpen)> look = [](const Rounds&, std::vector<bool>&) {};
    std::size_t firstLook = 30;
    double seconds = 1;
    std::uint64_t seed = 1;
};

/// The machine under test.
struct Sampler {
    /// Takes one sample of each listed subject, in that order. Nothing, if the timer was disturbed meanwhile.
    std::function<std::optional<std::vector<PassTimes>>(const std::vector<std::size_t>&)> sample;
    /// Seconds since sampling began.
    std::function<double()> clock;
};

/// Samples every open block once a round, in seeded random order. It takes at least `fewestSamples` rounds, even
/// past the time allowed, and throws if the timer will not give them. If the sampler throws, `rounds` holds what
/// was done.
void sampleRounds(const RoundPlan& plan, const Sampler& sampler, Rounds& rounds);

/// Drops whole rounds in which the machine ran far from its usual speed.
void dropDrift(Rounds& rounds);

} // namespace toon
