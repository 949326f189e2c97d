#include "report/terminal.h"

#include "base/text.h"
#include "report/costs.h"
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

} // namespace

std::string terminalReport(const Results& results) {
    std::string text = fmt::format("suite: {}\n", results.suite);
    if (results.hasDevice())
        text += fmt::format("device: {} ({})\n", results.device.describe(), results.device.version);
    if (!results.timer.trials.empty())
        text += fmt::format("timer: {}{}\n", results.timer.method,
                            results.timer.isProven() ? "" : ", which failed its trial");
    for (const Table& table : rankingTables(results))
        text += align(table);
    for (const Table& table : costTables(results))
        text += align(table);
    for (const Table& table : changeTables(results))
        text += align(table);
    if (results.study)
        text += listOf(fmt::format("{} on {}", results.study->title, whereOf(results)), results.study->conclusions);

    // The tables and the notes say why a case is undecided, or dearer.
    for (const CaseResult& result : results.cases) {
        if ((result.isBad() && (results.hasDevice() || result.outcome != Status::Pass)) ||
            result.status == Status::Skipped || !result.otherErrors.empty())
            text += listOf(fmt::format("{} {}", statusNames[std::size_t(result.status)], result.id),
                           explain(result, results.device));
    }
    text += listOf("references that this change replaced", replacedReferences(results));
    text += listOf("commits that could not be drawn", historyFaults(results));
    text += listOf("orphaned references, which `toonbench accept --prune` removes", results.orphans);
    if (const auto& against = results.against) {
        text += listOf("new cases", against->added) + listOf("removed cases", against->removed);
        text += fmt::format("\nagainst {}, threshold {:g}%: {}\n", against->name, 100 * against->threshold,
                            speedTally(results));
    }
    if (results.range)
        text += historyLine(results);
    text += listOf("notes", results.notes) + "\n" + tally(results) + "\n";
    for (const Results& other : results.others)
        text += "\n" + terminalReport(other);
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
    if (sinceShown.seconds() < (isTerminal ? 0.1 : 5))
        return;
    sinceShown = {};
    isOnScreen = isTerminal;
    fmt::print(stderr, "{}{}{}", isTerminal ? "\r\x1B[K" : "", text, isTerminal ? "" : "\n");
}

void ProgressLine::clear() {
    if (std::exchange(isOnScreen, false))
        std::fputs("\r\x1B[K", stderr);
}

} // namespace toon
