#include "base/text.h"
#include "report/causes.h"
#include "report/costs.h"
#include "report/formats.h"
#include "report/undefined.h"
#include "report/wording.h"

#include <algorithm>

namespace toon {
namespace {

/// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t mostBytes = 60'000;
constexpr std::size_t mostListed = 30;

std::string escape(std::string_view text) {
    constexpr std::size_t longest = 400;
    std::size_t end = std::min(text.size(), longest);
    while (end < text.size() && (text[end] & 0xC0) == 0x80)
        ++end;
    std::string out;
    for (const char letter : printable(text.substr(0, end))) {
        switch (letter) {
        case '<': out += "&lt;"; break;
        case '>': out += "&gt;"; break;
        case '&': out += "&amp;"; break;
        case '\n': out += "<br>"; break;
        // An empty comment keeps GitHub from making a mention.
        case '@': out += "@<!---->"; break;
        default: out.append(contains("\\`*_[]|~!$", {&letter, 1}) ? "\\" : "").push_back(letter);
        }
    }
    return end < text.size() ? out + "…" : out;
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::string text = "\n";
    for (const auto& row : rows) {
        for (const std::string& cell : row)
            text += "| " + escape(cell) + " ";
        text += "|\n";
        for (std::size_t i = 0; &row == rows.data() && i <= row.size(); ++i)
            text += i < row.size() ? "|---" : "|\n";
    }
    return text;
}

std::string bullets(const std::string& title, const std::vector<std::string>& items, std::size_t most = mostListed) {
    std::string text = items.empty() ? "" : "\n**" + escape(title) + "**\n\n";
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
        text += "- " + escape(items[i]) + "\n";
    return items.size() > most ? text + fmt::format("- and {} more\n", items.size() - most) : text;
}

std::string failures(const Results& run) {
    constexpr std::size_t longestCommand = 380;
    const std::vector<Cause> causes = causesOf(run);
    std::string text;
    for (const Cause& cause : std::span(causes).first(std::min(causes.size(), mostListed))) {
        std::vector<std::string> items{counted(cause.cases.size(), "case") + ": " + casesOf(cause)};
        if (!cause.changedInputs.empty())
            items.push_back("Changed: " + join(cause.changedInputs, ", "));
        if (!cause.details.empty())
            items.push_back(cause.cases.front()->id + ": " + join(cause.details, "\n"));
        if (!cause.acceptCommand.empty())
            items.push_back("To accept: " +
                            (cause.acceptCommand.size() <= longestCommand ? cause.acceptCommand : "see index.html"));
        text += bullets(fmt::format("{}: {}", statusNames[std::size_t(cause.status)], trim(cause.title)), items);
    }
    return text + (causes.size() > mostListed
                       ? fmt::format("\nAnd {}.\n", counted(causes.size() - mostListed, "more cause"))
                       : "");
}

std::string overview(const Results& run) {
    constexpr std::array verdicts{"passed", "undecided", "checked nothing", "failed", "was cut short"};
    std::string text = fmt::format("## toonbench {}: {}\n\nSuite {}, on {}", verdicts[std::size_t(verdictOf(run))],
                                   tally(run), escape(run.suite), escape(whereOf(run)));
    text += run.timer.trials.empty() ? ".\n" : fmt::format(", timed by {}.\n", escape(run.timer.method));
    if (run.study)
        text += bullets("What to ship", recommendationLines(*run.study));
    text += failures(run) + bullets("Changed within tolerance", changedWithinTolerance(run)) +
            bullets("Waived", waivedLines(run));
    if (const auto& against = run.against) {
        text += fmt::format("\nAgainst {}, with a threshold of {:g}%: {}.\n", escape(against->name),
                            100 * against->threshold, speedTally(run));
        text += bullets("New cases", against->added) + bullets("Removed cases", against->removed);
    }
    for (Table& changes : changeTables(run)) {
        const std::size_t more = changes.rows.size() - std::min(changes.rows.size(), mostListed + 1);
        changes.rows.resize(changes.rows.size() - more);
        text += "\n**" + escape(changes.title) + "**\n" + table(changes.rows) +
                (more == 0 ? "" : fmt::format("\nAnd {} more.\n", more));
    }
    text += bullets("References that this change replaced", replacedReferences(run));
    text += bullets("Commits that could not be drawn", historyFaults(run));
    if (run.study)
        text += bullets(run.study->title, run.study->conclusions, 3 * mostListed);
    return text + bullets("Orphaned references", run.orphans) + bullets("Notes", run.notes);
}

} // namespace

std::string markdownSummary(const Results& results) {
    std::string text;
    for (const Results* run : allDevices(results))
        text += overview(*run) + "\n";
    std::vector<Table> tables = costTables(results);
    std::ranges::move(rankingTables(results), std::back_inserter(tables));
    for (const Table& ranking : tables)
        text += "<details><summary>\n\n" + escape(ranking.title) + "\n\n</summary>\n" + table(ranking.rows) +
                "\n</details>\n\n";
    if (text.size() <= mostBytes)
        return text;
    const std::size_t lastTable = text.rfind("<details>", mostBytes);
    text.resize(lastTable != std::string::npos ? lastTable : text.rfind('\n', mostBytes) + 1);
    return text + "\nThe rest is in index.html.\n";
}

} // namespace toon
