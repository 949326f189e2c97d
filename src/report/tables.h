#pragma once

#include "results/results.h"

namespace toon {

/// Text cells, for the terminal and for Markdown alike. The first row is the heading.
struct Table {
    std::string title;
    std::vector<std::vector<std::string>> rows;
};

/// One table a ranking, the cheapest first. Columns that no row fills are left out.
std::vector<Table> rankingTables(const Results& results);

/// The largest ranking alone, in few columns, and with its middle left out if need be.
std::optional<Table> briefRanking(const Results& results, std::size_t mostRows);

/// What a gate found of each changed case, and where a history stepped and how far it drifted. Empty ones are left out.
std::vector<Table> changeTables(const Results& results);

} // namespace toon
