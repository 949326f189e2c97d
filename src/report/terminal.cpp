#include "report/terminal.h"

#include "base/text.h"
#include "report/causes.h"
#include "report/costs.h"
#include "report/undefined.h"
#include "report/wording.h"

#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

namespace toon {
namespace {

std::size_t columnsOf(std::string_view text) {
    return std::size_t(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string align(const Table& table) {
    std::vector<std::size_t> widths(table.rows.front().size());
    for (const auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], columnsOf(row[i]));
    }
    std::string text = "\n" + table.title + "\n";
    for (const auto& row : table.rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line.append(row[i]).append(widths[i] + 2 - columnsOf(row[i]), ' ');
        text.append("  ").append(trim(line)).push_back('\n');
    }
    return text;
}

std::string listOf(const std::string& title, const std::vector<std::string>& items) {
    return items.empty() ? "" : "\n" + title + "\n  " + join(items, "\n  ") + "\n";
}

Diagnostics distinctErrors(const Results& results) {
    Diagnostics errors;
    std::set<Diagnostic> seen;
    for (const CaseResult& result : results.cases) {
        for (const Diagnostic& error : result.errors) {
            if (result.outcome != Status::Skipped && seen.insert(error).second)
                errors.push_back(error);
        }
    }
    return errors;
}

std::string escapeData(std::string_view text) {
    return replaceAll(replaceAll(printable(text), "%", "%25"), "\n", "%0A");
}

std::string escapeProperty(std::string_view text) {
    return replaceAll(replaceAll(escapeData(text), ":", "%3A"), ",", "%2C");
}

std::string annotate(std::string_view level, const Diagnostic& diagnostic, const fs::path& workspace) {
    const auto& [place, text] = diagnostic;
    if (place.line == 0 || place.file.empty())
        return fmt::format("::{}::{}\n", level, escapeData(diagnostic.str()));
    const fs::path file = fs::absolute(place.file).lexically_proximate(workspace);
    return fmt::format("::{} file={},line={}::{}\n", level, escapeProperty(file.string()), place.line,
                       escapeData(text));
}

std::string historyLine(const Results& results) {
    const auto stepped = std::ranges::count_if(results.history, [](const CommitResult& commit) {
        return std::ranges::any_of(commit.steps, [](const Step& step) {
            return step.change.verdict == Speed::Slower || step.change.verdict == Speed::Faster;
        });
    });
    const auto changed =
        std::ranges::count_if(results.history, [](const CommitResult& commit) { return !commit.steps.empty(); });
    return fmt::format("\n{} after {}, threshold {:g}%: {} changed what is drawn, and the cost stepped at {}\n",
                       counted(results.history.size(), "commit"), shortCommit(results.range->from),
                       100 * results.range->threshold, changed, stepped);
}

std::string alignAll(const std::vector<Table>& tables) {
    std::string text;
    for (const Table& table : tables)
        text += align(table);
    return text;
}

std::vector<std::string> atMost(std::size_t most, std::vector<std::string> lines) {
    if (lines.size() <= most)
        return lines;
    const std::size_t more = lines.size() - most + 1;
    lines.resize(most - 1);
    lines.push_back(fmt::format("and {} more; --verbose has all", more));
    return lines;
}

/// All tables where they are short, or are what was asked for. Otherwise one ranking stands for them.
std::string figuresOf(const Results& results, bool isVerbose) {
    constexpr std::ptrdiff_t fewLines = 30;
    constexpr std::size_t briefRows = 22;
    std::string all = alignAll(rankingTables(results)) + alignAll(costTables(results));
    if (isVerbose || std::ranges::count(all, '\n') <= fewLines || (!results.hasDevice() && !results.against))
        return all;
    const std::optional<Table> brief =
        results.study || results.against ? std::nullopt : briefRanking(results, briefRows);
    return (brief ? align(*brief) + "  " : "\n") + "--verbose, and the report, have every ranking and cost.\n";
}

/// Changes that are no news come last, and may go.
std::string changesOf(const Results& results, bool isVerbose) {
    constexpr std::size_t fewRows = 13;
    std::string text;
    for (Table& table : changeTables(results)) {
        std::size_t cut = 0;
        for (; !isVerbose && table.rows.size() > fewRows && table.rows.back().back() == "same"; ++cut)
            table.rows.pop_back();
        text += align(table) + (cut == 0 ? "" : fmt::format("  and {} more that are the same\n", cut));
    }
    return text;
}

std::string causeLines(const Cause& cause, bool isVerbose) {
    constexpr std::size_t longestCommand = 400;
    std::vector<std::string> lines{counted(cause.cases.size(), "case") + ": " + casesOf(cause)};
    if (!cause.changedInputs.empty())
        lines.push_back("changed: " + join(atMost(isVerbose ? SIZE_MAX : 6, cause.changedInputs), ", "));
    std::vector<std::string> details = atMost(isVerbose ? SIZE_MAX : 8, cause.details);
    if (cause.cases.size() > 1 && cause.status == Status::Fail && !details.empty())
        details.front().insert(0, cause.cases.front()->id + ": ");
    lines.insert(lines.end(), details.begin(), details.end());
    for (const CaseResult* other : std::span(cause.cases).subspan(isVerbose ? 1 : cause.cases.size()))
        lines.push_back(other->id + (other->message == cause.cases.front()->message
                                         ? ""
                                         : ": " + replaceAll(other->message, "\n", "\n    ")));
    if (!cause.acceptCommand.empty())
        lines.push_back(fmt::format("if the {} right: {}", cause.cases.size() > 1 ? "pictures are" : "picture is",
                                    isVerbose || cause.acceptCommand.size() <= longestCommand
                                        ? cause.acceptCommand
                                        : "the report has the command that accepts just these"));
    return listOf(fmt::format("{}: {}", statusNames[std::size_t(cause.status)], cause.title), lines);
}

} // namespace

std::string terminalReport(const Results& results, bool isVerbose) {
    const auto list = [&](const std::string& title, const std::vector<std::string>& items, std::size_t most = 8) {
        return listOf(title, atMost(isVerbose ? SIZE_MAX : most, items));
    };
    std::string text = fmt::format("suite: {}\n", results.suite);
    if (results.hasDevice())
        text += fmt::format("device: {} ({})\n", results.device.describe(), results.device.version);
    if (!results.timer.trials.empty())
        text += fmt::format("timer: {}{}\n", results.timer.method,
                            results.timer.isProven() ? "" : ", which failed its trial");
    text += figuresOf(results, isVerbose) + changesOf(results, isVerbose);
    if (results.study)
        text += list(fmt::format("{} on {}", results.study->title, whereOf(results)), results.study->conclusions,
                     results.hasDevice() ? 16 : SIZE_MAX) +
                listOf("what to ship", recommendationLines(*results.study));

    const std::vector<Cause> causes = causesOf(results);
    const std::size_t shown = std::min(causes.size(), isVerbose ? SIZE_MAX : 20);
    for (const Cause& cause : std::span(causes).first(shown))
        text += causeLines(cause, isVerbose);
    text += shown == causes.size()
                ? ""
                : fmt::format("\nand {}; --verbose has all\n", counted(causes.size() - shown, "more cause"));
    text +=
        list("changed within tolerance, on the driver that drew the references", changedWithinTolerance(results), 4);
    text += list("waived", waivedLines(results), 4);
    text += list("references that this change replaced", replacedReferences(results));
    text += list("commits that could not be drawn", historyFaults(results));
    text += list("orphaned references, which `toonbench accept --prune` removes", results.orphans);
    if (const auto& against = results.against) {
        text += list("new cases", against->added) +
                list("counted as new, since the other version cannot be drawn", uncomparedCases(results)) +
                list("removed cases", against->removed);
        text += fmt::format("\nagainst {}, threshold {:g}%: {}\n", against->name, 100 * against->threshold,
                            speedTally(results));
    }
    if (results.range)
        text += historyLine(results);
    text += list("notes", results.notes, 20) + "\n" + tally(results) + "\n";
    for (const Results& other : results.others)
        text += "\n" + terminalReport(other, isVerbose);
    return printable(text);
}

std::string errorLines(const Results& results) {
    const Diagnostics errors = distinctErrors(results);
    return errors.empty() ? "" : printable(toText(errors)) + "\n";
}

std::string githubAnnotations(const Results& results, const fs::path& workspace) {
    std::string text;
    for (const Diagnostic& error : distinctErrors(results))
        text += annotate("error", error, workspace);
    for (const Diagnostic& warning : results.warnings)
        text += annotate("warning", warning, workspace);
    for (const Diagnostic& warning : undefinedWarnings(results))
        text += annotate("warning", warning, workspace);
    for (const CaseResult& result : results.cases) {
        const bool isUndecided = result.status == Status::Undecided;
        if (isUndecided || (result.isBad() && result.status != Status::Error))
            text += fmt::format("::{} title={}::{}\n", isUndecided && results.allowsUndecided ? "warning" : "error",
                                escapeProperty(result.id), escapeData(result.message));
    }
    return text;
}

void ProgressLine::show(const std::string& text) {
    static const bool isTerminal = isatty(STDERR_FILENO) != 0;
    if (sinceShown.seconds() < (isTerminal ? 0.1 : logPause))
        return;
    logPause = std::min(2 * logPause, 120.0);
    sinceShown = {};
    isOnScreen = isTerminal;
    fmt::print(stderr, "{}{}{}", isTerminal ? "\r\x1B[K" : "", text, isTerminal ? "" : "\n");
}

void ProgressLine::clear() {
    if (std::exchange(isOnScreen, false))
        std::fputs("\r\x1B[K", stderr);
}

} // namespace toon
