#pragma once

#include "report/tables.h"

// What the GPUs' compilers said, in words.
namespace toon {

/// Passes by GPUs for each stage, with the key to its marks, and then whose compilers they are. None without costs.
std::vector<Table> costTables(const Results& results);

/// The stages whose cost changed, in a gate or over a history. It has only its heading if there are none.
Table costChangeTable(const Results& results);

/// "+4 instructions, +0.17 cycles on mali-g52"
std::string describe(const CostChange& change);

/// For each GPU: a study's cheapest methods at each point, where the choice is free, and what mediump saves.
std::vector<std::string> concludeCosts(const Results& results);

/// For each GPU, the method that is cheapest a pixel at most points.
std::vector<Recommendation> recommendByCosts(const Results& results);

/// "22", "0.375".
std::string figure(double value);

} // namespace toon
