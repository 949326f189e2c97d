#include "report/costs.h"

#include "base/text.h"
#include "report/wording.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

std::string cellOf(const PassCost& pass, const std::string& gpu, StageCost GpuCost::*stage) {
    if (!pass.byGpu.contains(gpu))
        return "none";
    const GpuCost& whole = pass.byGpu.at(gpu);
    const StageCost& cost = whole.*stage;
    return fmt::format("{}{}{}{}", figure(cost.instructions),
                       cost.cycles ? fmt::format(" ({})", figure(*cost.cycles)) : "",
                       cost.loops > 0 ? " loop"
                       : cost.mayLoop ? " loop?"
                                      : "",
                       cost.spills > 0 ? " spills" : "");
}

/// A mesh or a size changes no program, so their cases share a row.
std::string labelOf(const CaseResult& result, const PassCost& pass) {
    std::string label = result.variant;
    for (const auto& [key, value] : result.point)
        label += key == "size" ? "" : fmt::format("{}{}={}", label == result.variant ? '@' : ',', key, value);
    return label + (result.costs.size() > 1 ? ": " + pass.name : "") +
           (pass.repeats > 1 ? fmt::format(", {} times", pass.repeats) : "");
}

/// With one GPU there is room for all its figures.
std::vector<std::string> detailsOf(const StageCost& cost) {
    const auto given = [](const std::optional<double>& value) { return value ? figure(*value) : "-"; };
    return {figure(cost.instructions),
            given(cost.cycles),
            cost.limitingUnit.empty() ? "-" : cost.limitingUnit,
            given(cost.registers),
            given(cost.occupancy),
            given(cost.spills),
            cost.mayLoop ? "loop?" : given(cost.loops)};
}

Table stageTable(const Results& results, std::string_view name, StageCost GpuCost::*stage) {
    const bool isDetailed = results.compilers.size() == 1;
    Table table{fmt::format("{} cost: instructions (cycles); compare down a column, never along a row", name),
                {{"variant"}}};
    for (const CompilerInfo& compiler : results.compilers)
        table.rows.front().push_back(compiler.gpu);
    if (isDetailed)
        table = {fmt::format("{} cost on {}", name, results.compilers.front().gpu),
                 {{"variant", "instructions", "cycles", "limited by", "registers", "occupancy", "spills", "loops"}}};
    std::set<std::vector<std::string>> shown;
    std::set<std::string> labels;
    for (const CaseResult& result : results.cases) {
        for (const PassCost& pass : result.costs) {
            std::vector<std::string> row{labelOf(result, pass)};
            if (isDetailed && !pass.byGpu.empty())
                std::ranges::move(detailsOf(pass.byGpu.begin()->second.*stage), std::back_inserter(row));
            for (std::size_t i = 0; !isDetailed && i < results.compilers.size(); ++i)
                row.push_back(cellOf(pass, results.compilers[i].gpu, stage));
            if (pass.byGpu.empty() || !shown.insert(row).second)
                continue;
            if (!labels.insert(row.front()).second)
                row.front() += " on " + result.id;
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

/// Most variants share a vertex shader, so rows of equal figures are named by the first.
void foldEqualRows(Table& table) {
    std::map<std::vector<std::string>, std::size_t> copies;
    const auto figuresOf = [](const std::vector<std::string>& row) { return std::vector(row.begin() + 1, row.end()); };
    std::vector<std::vector<std::string>> rows;
    std::ranges::copy_if(table.rows, std::back_inserter(rows),
                         [&](const auto& row) { return copies[figuresOf(row)]++ == 0; });
    for (auto& row : rows) {
        if (const std::size_t count = copies[figuresOf(row)]; count > 1)
            row.front() += fmt::format(" and {} more", count - 1);
    }
    table.rows = std::move(rows);
}

std::string difference(const std::optional<double>& before, const std::optional<double>& after, std::string_view noun) {
    if (!before || !after || before == after)
        return {};
    const double size = std::abs(*after - *before);
    return fmt::format("{}{} {}{}", after > before ? '+' : '-', size < 1 ? fmt::format("{:.2g}", size) : figure(size),
                       noun, size == 1 ? "" : "s");
}

std::string whatChanged(const CostChange& change) {
    if (!change.after)
        return "no figure any more";
    if (!change.before && change.verdict != Speed::Slower)
        return "no figure for the other version";
    if (!change.before)
        return fmt::format("a new pass of {} instructions", figure(change.after->instructions));
    const StageCost& a = *change.before;
    const StageCost& b = *change.after;
    std::vector<std::string> parts{difference(a.instructions, b.instructions, "instruction"),
                                   difference(a.cycles, b.cycles, "cycle"),
                                   difference(a.spills, b.spills, "spill"),
                                   difference(a.loops, b.loops, "loop"),
                                   difference(0, change.addedRepeats, "repeat"),
                                   change.changesApi ? "only one version compiles as OpenGL ES" : "",
                                   a.mayLoop == b.mayLoop ? ""
                                   : b.mayLoop            ? "perhaps a loop"
                                                          : "no loop",
                                   a.occupancy && b.occupancy && a.occupancy != b.occupancy
                                       ? fmt::format("occupancy {} to {}", figure(*a.occupancy), figure(*b.occupancy))
                                       : ""};
    std::erase(parts, "");
    return join(parts, ", ");
}

} // namespace

std::string figure(double value) {
    return std::abs(value) >= 99.95 ? fmt::format("{:.0f}", value)
                                    : fmt::format("{:.3g}", std::abs(value) < 1e-4 ? 0.0 : value);
}

std::string describe(const CostChange& change) {
    return fmt::format("{} on {}", whatChanged(change), change.gpu);
}

std::vector<Table> costTables(const Results& results) {
    if (results.compilers.empty())
        return {};
    std::vector<Table> tables{stageTable(results, "fragment", &GpuCost::fragment),
                              stageTable(results, "vertex", &GpuCost::vertex)};
    foldEqualRows(tables.back());
    std::erase_if(tables, [](const Table& table) { return table.rows.size() == 1; });
    Table& whose =
        tables.emplace_back(Table{"compilers; their figures are counts, not times, and a loop's body counts once",
                                  {{"GPU", "compiler", "version"}}});
    for (const auto& [gpu, compiler, version] : results.compilers)
        whose.rows.push_back({gpu, compiler, version});
    return tables;
}

Table costChangeTable(const Results& results) {
    Table table{"changed costs", {{"case", "pass", "change", "verdict"}}};
    if (results.range)
        table.rows.front().insert(table.rows.front().begin(), "commit");
    // The meshes of a variant change alike, and share a row.
    std::map<std::vector<std::string>, std::pair<std::size_t, std::size_t>> seen;
    const auto add = [&](const std::string& commit, const CostChange& change) {
        constexpr std::array verdicts{"same", "cheaper", "dearer", "inconclusive"};
        std::vector<std::string> row{
            change.id.substr(0, change.id.rfind('/')), fmt::format("{}, {}", change.pass, change.stage),
            describe(change),
            fmt::format("{}{}", verdicts[std::size_t(change.verdict)], change.isAllowed ? ", allowed" : ""), commit};
        const auto [entry, isNew] = seen.try_emplace(row, table.rows.size(), 0);
        if (!isNew) {
            table.rows[entry->second.first][commit.empty() ? 0 : 1] =
                fmt::format("{}, {} meshes", row.front(), ++entry->second.second + 1);
            return;
        }
        row.pop_back();
        row.front() = change.id;
        if (!commit.empty())
            row.insert(row.begin(), shortCommit(commit));
        table.rows.push_back(std::move(row));
    };
    for (const CaseResult& result : results.cases) {
        for (const CostChange& change : result.costChanges)
            add({}, change);
    }
    for (const CommitResult& commit : results.history) {
        for (const CostChange& change : commit.costChanges)
            add(commit.commit, change);
    }
    return table;
}

} // namespace toon
