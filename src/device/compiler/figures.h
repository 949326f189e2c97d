#pragma once

#include "device/compiler/gpus.h"

#include <map>
#include <optional>

namespace toon {

/// What a GPU's compiler says of one stage. All of it is static: a loop's body counts once, and so does each branch.
struct StageCost {
    double instructions = 0;
    /// Of the busiest unit, for one thread.
    std::optional<double> cycles;
    std::optional<double> registers;
    std::optional<double> spills;
    std::optional<double> loops;
    /// Threads or waves in flight, in the compiler's own unit. More hide latency better.
    std::optional<double> occupancy;
    /// AMD's estimates for one wave. They guess each branch's odds, and can fall as a chain of branches grows, so they
    /// are shown and never gated.
    std::optional<double> inverseThroughput;
    std::optional<double> latency;
    std::map<std::string, double> cyclesByUnit;
    std::string limitingUnit;
    /// The source has a loop, and this compiler does not say whether it is unrolled.
    bool mayLoop = false;
    /// The compiler's own words.
    std::string line;

    /// What is ranked and gated.
    [[nodiscard]] double measure() const { return cycles.value_or(instructions); }
    [[nodiscard]] bool hasLoop() const { return mayLoop || loops > 0; }
};

namespace compiler {

enum class Stage { Vertex, Fragment };

/// Reads a stage's figures from all that the compiler said of a program. Throws if one that it always gives is missing.
StageCost readFigures(Backend backend, Stage stage, const std::vector<std::string>& messages);

} // namespace compiler
} // namespace toon
