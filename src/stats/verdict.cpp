#include "stats/verdict.h"

#include "stats/sequential.h"

#include <algorithm>
#include <cmath>

namespace toon {

Speed judge(const Estimate& ratio, const Gate& gate, bool isFinal) {
    if (ratio.low > 1 + gate.threshold)
        return Speed::Slower;
    if (ratio.high < 1 / (1 + gate.threshold))
        return Speed::Faster;
    const double limit = 1 + gate.sureToFail();
    return ratio.high < limit && (isFinal || ratio.low > 1 / limit || ratio.median > 1 / (1 + gate.threshold))
               ? Speed::Same
               : Speed::Inconclusive;
}

SpeedChange comparePaired(std::span<const double> current, std::span<const double> other, const Gate& gate,
                          bool isFinal) {
    Estimate ratio = anytimeRatio(current, other, gate.alarmAlpha());
    if (isBounded(ratio))
        ratio.high = anytimeRatio(current, other, Gate::missAlpha).high;
    return {ratio, judge(ratio, gate, isFinal)};
}

double roundsToDecide(std::span<const double> current, std::span<const double> other, const Gate& gate) {
    const double change = std::log(anytimeRatio(current, other, gate.alarmAlpha()).median);
    const double distance =
        std::max({change - std::log1p(gate.threshold), std::log1p(gate.sureToFail()) - change, 1e-3});
    return roundsToResolve(current, other, distance, gate.alarmAlpha());
}

SpeedChange compareUnpaired(std::span<const double> current, std::span<const double> other, const Gate& gate,
                            double drift) {
    const Estimate a = estimatePositive(current, gate.alarmAlpha());
    const Estimate b = estimatePositive(other, gate.alarmAlpha());
    const Estimate ratio{a.median / b.median, a.low / b.high / (1 + drift), a.high / b.low * (1 + drift)};
    return {ratio, judge(ratio, gate, true)};
}

} // namespace toon
