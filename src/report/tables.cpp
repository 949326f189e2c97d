#include "report/tables.h"

#include "report/costs.h"
#include "report/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace toon {
namespace {

using Cells = std::vector<std::pair<std::string, std::string>>;

/// Ranks are over the case that was cheapest at first, which more rounds may have put second.
std::string relativeTo(const std::vector<const CaseResult*>& ranking, const CaseResult& result) {
    const auto ratioOf = [](const CaseResult* each) { return each->rank->relative.median; };
    return fmt::format("{:.2f}x", ratioOf(&result) / ratioOf(std::ranges::min(ranking, {}, ratioOf)));
}

/// What a pixel of all its passes comes to on a GPU.
std::string instructionsOn(const std::string& gpu, const CaseResult& result) {
    double sum = 0;
    bool loops = false;
    for (const PassCost& pass : result.costs) {
        if (!pass.byGpu.contains(gpu))
            return "-";
        sum += pass.repeats * pass.byGpu.at(gpu).fragment.instructions;
        loops = loops || pass.byGpu.at(gpu).fragment.loops > 0;
    }
    return result.costs.empty() ? "-" : figure(sum) + (loops ? " loop" : "");
}

Cells cellsOf(const CaseResult& result, const std::vector<const CaseResult*>& ranking) {
    const Timing& timing = *result.timing;
    Cells cells{
        {"rank", rankLabel(result, ranking)},      {"case", result.id},
        {"frame", duration(timing.time.median)},   {"95% interval", durationInterval(timing.time)},
        {"relative", relativeTo(ranking, result)}, {"ns/pixel", nanosecondsPerPixel(timing.time, timing.shadedPixels)}};
    // Where the work was timed alone, that is what the rounds were spent on.
    if (!result.slopes.empty())
        cells.front() = {"rank alone", std::to_string(result.slopes.front().rank)};
    for (const Slope& slope : result.slopes)
        cells.emplace_back(slope.input + " ns/pixel", fmt::format("{} ({} to {})", figure(slope.cost.median),
                                                                  figure(slope.cost.low), figure(slope.cost.high)));
    const auto& quality = result.quality;
    cells.insert(
        cells.end(),
        {{"aliasing",
          quality ? fmt::format("{:.2f}{}", quality->aliasing, quality->isTranslucent ? " (translucent)" : "") : ""},
         {"flicker", quality ? fmt::format("{:.2f}", quality->flicker) : ""},
         {"compile", fmt::format("{:.0f} ms", timing.compile.compileAndLinkMs + timing.compile.firstDrawMs)},
         {"passes", passTimes(timing)}});
    return cells;
}

std::string titleOf(const CaseResult& result, const std::vector<GroupResult>& groups) {
    const auto group = std::ranges::find(groups, result.rank->group, &GroupResult::name);
    if (group == groups.end())
        return result.rank->ranking;
    const std::size_t dropped = group->droppedForDrift + group->droppedForTimer;
    return fmt::format("{} ({} rounds{}, noise floor {:.1f}%, shader cache {})", result.rank->ranking, group->rounds,
                       dropped == 0 ? "" : fmt::format(" and {} dropped", dropped), 100 * group->noiseFloor(),
                       result.timing->compile.cache);
}

std::string wordFor(Speed speed) {
    return std::string(speedNames[std::size_t(speed)]);
}

std::string frameOf(const CaseResult& result) {
    return result.timing ? duration(result.timing->time.median) : "";
}

Table gateTable(const Results& results) {
    std::vector<const CaseResult*> changed;
    for (const CaseResult& result : results.cases) {
        if (result.against && !result.against->isIdentical && results.hasDevice())
            changed.push_back(&result);
    }
    std::ranges::stable_sort(changed, std::greater(), [](const CaseResult* result) {
        const Against& against = *result->against;
        return std::tuple(against.verdict == Speed::Slower, against.verdict == Speed::Inconclusive,
                          against.ratio ? against.ratio->median : 0);
    });
    Table table{"changed cases", {{"case", "frame", "change", "verdict"}}};
    for (const CaseResult* result : changed) {
        const Against& against = *result->against;
        table.rows.push_back(
            {result->id, frameOf(*result), against.ratio ? percentChange(*against.ratio) : "not timed",
             wordFor(against.verdict) + (against.isAllowed && against.verdict != Speed::Same ? ", allowed" : "")});
    }
    return table;
}

Table stepTable(const Results& results) {
    Table table{"commits at which the cost stepped", {{"commit", "case", "change", "verdict", "subject"}}};
    for (const CommitResult& commit : results.history) {
        for (const auto& [id, change] : commit.steps) {
            if (change.verdict != Speed::Same)
                table.rows.push_back({shortCommit(commit.commit), id, percentChange(change.ratio),
                                      wordFor(change.verdict), commit.subject});
        }
    }
    return table;
}

Table driftTable(const Results& results) {
    Table table{"total drift", {{"case", "versions", "frame now", "change", "verdict"}}};
    for (const CaseResult& result : results.cases) {
        if (result.drift)
            table.rows.push_back({result.id, std::to_string(result.versions.size()), frameOf(result),
                                  percentChange(result.drift->ratio), wordFor(result.drift->verdict)});
    }
    return table;
}

} // namespace

std::vector<Table> changeTables(const Results& results) {
    std::vector<Table> tables{gateTable(results), stepTable(results), driftTable(results), costChangeTable(results)};
    std::erase_if(tables, [](const Table& table) { return table.rows.size() == 1; });
    return tables;
}

std::optional<Table> briefRanking(const Results& results, std::size_t mostRows) {
    constexpr std::size_t mostGpus = 4;
    const auto all = rankings(results.cases);
    if (all.empty())
        return {};
    const auto& ranking = *std::ranges::max_element(all, {}, [](const auto& each) { return each.size(); });
    const auto gpus = std::span(results.compilers).first(std::min(results.compilers.size(), mostGpus));
    Table table{ranking.front()->rank->ranking + (gpus.empty() ? "" : ", with each GPU's fragment instructions"),
                {{"rank", "case", "frame", "relative"}}};
    std::ranges::transform(gpus, std::back_inserter(table.rows.front()), &CompilerInfo::gpu);
    for (const CaseResult* result : ranking) {
        auto& row =
            table.rows.emplace_back(std::vector{rankLabel(*result, ranking), result->id,
                                                duration(result->timing->time.median), relativeTo(ranking, *result)});
        for (const CompilerInfo& compiler : gpus)
            row.push_back(instructionsOn(compiler.gpu, *result));
    }
    if (ranking.size() > mostRows) {
        const auto gap = table.rows.begin() + std::ptrdiff_t(mostRows / 2 + 1);
        *gap = {"...", fmt::format("{} more", ranking.size() - mostRows + 1)};
        table.rows.erase(gap + 1, gap + 1 + std::ptrdiff_t(ranking.size() - mostRows));
    }
    return table;
}

std::vector<Table> rankingTables(const Results& results) {
    std::vector<Table> tables;
    for (auto& ranking : rankings(results.cases)) {
        std::ranges::stable_sort(ranking, {}, [](const CaseResult* result) {
            return result->slopes.empty() ? std::pair(0, 0.0)
                                          : std::pair(result->slopes.front().rank, result->slopes.front().cost.median);
        });
        std::vector<Cells> rows;
        rows.reserve(ranking.size());
        for (const CaseResult* result : ranking)
            rows.push_back(cellsOf(*result, ranking));
        Table& table = tables.emplace_back(Table{titleOf(*ranking.front(), results.groups), {}});
        table.rows.resize(rows.size() + 1);
        for (const auto& [heading, first] : rows.front()) {
            std::vector<std::string> column{heading};
            for (const Cells& row : rows) {
                const auto cell = std::ranges::find(row, column.front(), &Cells::value_type::first);
                column.push_back(cell == row.end() ? "" : cell->second);
            }
            if (std::ranges::count(column, "") == std::ssize(rows))
                continue;
            for (std::size_t i = 0; i < column.size(); ++i)
                table.rows[i].push_back(std::move(column[i]));
        }
    }
    return tables;
}

} // namespace toon
