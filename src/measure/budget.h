#pragma once

#include "measure/rig.h"

namespace toon {

struct TimingOptions {
    /// From --budget. It is kept, or refused.
    std::optional<double> budget;
    /// The suite's own. Like the default, it stretches to the least that the cases need.
    std::optional<double> suiteBudget;
    /// What planning has taken of it already.
    double spent = 0;
    std::uint64_t seed = 1;
    /// Makes the rig, with the time at which it is to stop whatever it does.
    std::function<std::unique_ptr<Rig>(const DeviceUse&, std::optional<double> deadline)> openRig;
    std::function<void(const std::string&)> progress = [](const std::string&) {};

    [[nodiscard]] double seconds(double otherwise) const { return budget.value_or(suiteBudget.value_or(otherwise)); }

    /// The most that --budget may come to, leaving some of its 20% for the report. Starting a driver alone takes
    /// a good part of a second, so the smallest budgets get more.
    [[nodiscard]] std::optional<double> limit() const {
        return budget ? std::optional(std::max(1.12 * *budget, std::min(*budget + 0.5, 3 * *budget))) : std::nullopt;
    }

    [[nodiscard]] std::unique_ptr<Rig> open(bool compilesCold) const {
        const std::optional<double> last = limit();
        return openRig({.isTimed = true, .compilesCold = compilesCold},
                       last ? std::optional(*last - spent) : std::nullopt);
    }
};

} // namespace toon
