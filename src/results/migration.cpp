#include "results/migration.h"

#include "base/text.h"

#include <algorithm>

namespace toon {
namespace {

bool takeSuffix(std::string& text, std::string_view suffix) {
    const bool isThere = text.ends_with(suffix);
    text.resize(text.size() - (isThere ? suffix.size() : 0));
    return isThere;
}

void migrate(CaseResult& result) {
    std::string text = result.message;
    if (result.against && result.against->verdict == Speed::Slower) {
        text.resize(std::min(text.rfind("slower by "), text.size()));
        takeSuffix(text, "; ");
        if (text.empty() && result.status == Status::Fail)
            result.outcome = Status::Pass;
    }
    constexpr std::string_view undrawable = "the other version cannot be drawn: ";
    if (const std::size_t at = text.find(undrawable); at != std::string::npos && result.against) {
        result.otherErrors = {{{}, text.substr(at + undrawable.size())}};
        result.against.reset();
        text.resize(at);
        takeSuffix(text, "; ");
    }
    PictureCheck& picture = result.picture;
    picture.isBlank =
        takeSuffix(text, "; the new picture is all one colour: is the mesh in view, and facing the camera?");
    picture.canBeAccepted = !result.acceptCommand.empty();
    if (result.outcome == Status::Error || result.outcome == Status::Skipped) {
        for (const std::string_view line : split(text, '\n'))
            result.errors.push_back({{}, std::string(line)});
    } else {
        picture.cause = text;
    }
    if (result.rank)
        result.rank->group = result.rank->ranking.substr(0, result.rank->ranking.rfind("; "));
}

} // namespace

void migrateFromFirstRelease(Results& results) {
    std::ranges::for_each(results.cases, migrate);
    Identity& identity = results.identity.emplace(Identity{.api = results.device.api});
    if (std::ranges::any_of(results.cases,
                            [](const CaseResult& each) { return contains(each.acceptCommand, " --mediump"); }))
        identity.precision = "mediump";
    if (auto& against = results.against) {
        identity.against = against->name;
        identity.gate = fmt::format("threshold {:g}%", 100 * against->threshold);
        against->widening = against->paired ? 0 : (results.device.software ? 0.5 : 0.1);
        against->sharedCases = std::size_t(std::ranges::count_if(
            results.cases, [](const CaseResult& each) { return each.against || !each.otherErrors.empty(); }));
    }
    for (const std::string& note : results.notes) {
        // These are worded afresh from the facts.
        if (!note.starts_with("The gate") && !note.starts_with("The two runs") && !contains(note, "went ungated"))
            results.warnings.push_back({{}, note});
    }
}

} // namespace toon
