#pragma once

#include "stats/estimate.h"

#include <algorithm>

namespace toon {

enum class Speed { Same, Faster, Slower, Inconclusive };

struct SpeedChange {
    /// This version's time over the other's, with the interval that the verdict rests on.
    Estimate ratio;
    Speed verdict = Speed::Inconclusive;
};

/// The promise: a slowdown of `threshold` or less passes, and one of `sureToFail()` or more fails.
struct Gate {
    double threshold = 0.02;
    /// How many cases may raise a false alarm.
    std::size_t cases = 1;

    [[nodiscard]] double sureToFail() const { return 2.5 * threshold; }
    /// The chance that an interval's low end is too high. One false alarm fails the whole run, so the cases share 1%.
    [[nodiscard]] double alarmAlpha() const { return std::min(missAlpha, 0.01 / double(cases)); }
    /// The chance that its high end is too low, which lets that one case's slowdown through.
    static constexpr double missAlpha = 0.005;
};

/// Slower or faster once the whole interval lies past the threshold, and the same once it lies below `sureToFail`.
/// While more samples can come, one that looks faster waits until that is shown or the speed-up is small.
Speed judge(const Estimate& ratio, const Gate& gate, bool isFinal);

/// For samples taken in pairs during one run. It may be asked after every round.
SpeedChange comparePaired(std::span<const double> current, std::span<const double> other, const Gate& gate,
                          bool isFinal);

/// About how many rounds in all would give those samples a verdict.
double roundsToDecide(std::span<const double> current, std::span<const double> other, const Gate& gate);

/// For samples from two runs. `drift` is the fraction by which the machine itself may have changed between them.
SpeedChange compareUnpaired(std::span<const double> current, std::span<const double> other, const Gate& gate,
                            double drift);

} // namespace toon
