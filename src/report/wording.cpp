#include "report/wording.h"

#include "base/text.h"
#include "report/costs.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

namespace toon {
namespace {

std::pair<double, std::string_view> unitFor(double nanoseconds) {
    if (nanoseconds >= 1e9)
        return {1e9, "s"};
    return nanoseconds >= 1e5 ? std::pair(1e6, "ms") : std::pair(1e3, "µs");
}

std::string digits(double value) {
    return fmt::format("{:.{}f}", value, value >= 100 ? 1 : (value >= 10 ? 2 : 3));
}

} // namespace

std::string duration(double nanoseconds) {
    const auto [scale, unit] = unitFor(nanoseconds);
    return fmt::format("{} {}", digits(nanoseconds / scale), unit);
}

std::string durationInterval(const Estimate& time) {
    const double scale = unitFor(time.median).first;
    return digits(time.low / scale) + " to " + digits(time.high / scale);
}

std::string percentChange(const Estimate& ratio) {
    if (!isBounded(ratio))
        return "too few times";
    return fmt::format("{:+.1f}% ({:+.1f}% to {:+.1f}%)", 100 * (ratio.median - 1), 100 * (ratio.low - 1),
                       100 * (ratio.high - 1));
}

std::string rankLabel(const CaseResult& result, const std::vector<const CaseResult*>& ranking) {
    const auto sharing =
        std::ranges::count(ranking, result.rank->place, [](const CaseResult* each) { return each->rank->place; });
    return fmt::format("{}{}", sharing == 1 ? "" : (result.rank->isUnsettled ? "?" : "="), result.rank->place);
}

std::string nanosecondsPerPixel(const Estimate& time, std::uint64_t shadedPixels) {
    return shadedPixels == 0 ? "" : figure(time.median / double(shadedPixels));
}

std::string passTimes(const Timing& timing) {
    std::vector<std::string> parts;
    for (const PassTiming& pass : timing.passes)
        parts.push_back(pass.name + " " + duration(pass.time.median));
    return parts.size() > 1 ? join(parts, ", ") : "";
}

std::string tally(const Results& results) {
    std::string text = fmt::format("{} passed, {} failed", results.count(Status::Pass),
                                   std::ranges::count_if(results.cases, &CaseResult::isBad));
    for (const Status status : {Status::Skipped, Status::Undecided}) {
        if (results.count(status) > 0)
            text += fmt::format(", {} {}", results.count(status), statusNames[std::size_t(status)]);
    }
    std::vector<std::string> remarks;
    const auto remark = [&](const char* what, const auto& holds) {
        if (const auto count = std::ranges::count_if(results.cases, holds, &CaseResult::picture); count > 0)
            remarks.push_back(fmt::format("{} {}", count, what));
    };
    remark("changed within tolerance", std::mem_fn(&PictureCheck::isChangedWithinTolerance));
    remark("with a waiver", std::mem_fn(&PictureCheck::usesWaiver));
    return remarks.empty() ? text : fmt::format("{} ({})", text, join(remarks, ", "));
}

std::string pointOf(const CaseResult& result) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : result.point) {
        if (key != "size")
            parts.push_back(fmt::format("{}={}", key, value));
    }
    return join(parts, " ");
}

std::string whereOf(const Results& run) {
    return run.hasDevice() ? run.device.describe() : "the compilers of " + counted(run.compilers.size(), "GPU");
}

std::string speedTally(const Results& results) {
    const auto count = [&](const auto& condition) {
        return std::ranges::count_if(
            results.cases, [&](const CaseResult& result) { return result.against && condition(*result.against); });
    };
    std::vector<std::string> parts;
    for (const Speed speed : {Speed::Slower, Speed::Faster, Speed::Same, Speed::Inconclusive}) {
        const auto special = count([&](const Against& each) {
            return each.verdict == speed && (each.isIdentical || (each.isAllowed && speed == Speed::Slower));
        });
        parts.push_back(fmt::format(
            "{} {}{}", count([&](const Against& each) { return each.verdict == speed; }),
            speedNames[std::size_t(speed)],
            special == 0 ? "" : fmt::format(" ({} {})", special, speed == Speed::Same ? "identical" : "allowed")));
    }
    return join(parts, ", ");
}

std::string shortCommit(const std::string& commit) {
    return commit.substr(0, 7);
}

std::vector<std::string> replacedReferences(const Results& results) {
    std::vector<std::string> lines;
    for (const CaseResult& result : results.cases) {
        if (const CaseImages& images = result.picture.images; !images.before.empty())
            lines.push_back(fmt::format("{}: {} became {}", result.id, images.before, images.reference));
    }
    return lines;
}

std::vector<std::string> changedWithinTolerance(const Results& results) {
    std::vector<std::string> lines;
    for (const CaseResult& result : results.cases) {
        if (result.picture.isChangedWithinTolerance && result.picture.figures)
            lines.push_back(fmt::format("{}: {}", result.id, result.picture.figures->describe()));
    }
    return lines;
}

std::vector<std::string> uncomparedCases(const Results& results) {
    std::vector<std::string> lines;
    for (const CaseResult& result : results.cases) {
        if (!result.otherErrors.empty())
            lines.push_back(fmt::format("{}: {}", result.id, result.otherErrors.front().str()));
    }
    return lines;
}

std::vector<std::string> recommendationLines(const StudyInfo& study) {
    std::vector<std::string> lines;
    for (const auto& [where, method, reason, sureness] : study.recommendations)
        lines.push_back(fmt::format("On {}: {}. {} {}", where, method, reason, sureness));
    return lines;
}

std::vector<std::string> historyFaults(const Results& results) {
    std::vector<std::string> lines;
    for (const CommitResult& commit : results.history) {
        if (!commit.errors.empty())
            lines.push_back(
                fmt::format("{} {}: {}", shortCommit(commit.commit), commit.subject, commit.errors.front().str()));
    }
    return lines;
}

std::vector<std::string> explain(const CaseResult& result, const DeviceInfo& device) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(result.message, '\n'))
        lines.emplace_back(line);
    const PictureCheck& picture = result.picture;
    if (picture.figures && !picture.images.actual.empty()) {
        lines.push_back(picture.figures->describe());
        lines.push_back("tolerance: " + picture.tolerance);
        if (!picture.referenceRenderer.empty() && !picture.referenceRenderer.starts_with(device.renderer))
            lines.push_back("the reference is from " + picture.referenceRenderer);
    }
    return lines;
}

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; }))
        return std::string(text);
    // File names and compilers' logs are not always UTF-8.
    std::string clean =
        nlohmann::json::parse(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    clean = replaceAll(replaceAll(clean, "\uFFFE", "?"), "\uFFFF", "?");
    std::ranges::replace_if(
        clean, [](unsigned char letter) { return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 127; },
        '?');
    return clean;
}

} // namespace toon
