#include "report/causes.h"

#include "base/text.h"
#include "report/undefined.h"
#include "report/wording.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

using Cases = std::vector<const CaseResult*>;

std::string variantOf(const CaseResult& result) {
    return result.id.substr(0, result.id.rfind('/'));
}

/// In the order in which their keys first appear.
template <typename Item, typename KeyOf>
std::vector<std::vector<Item>> groupedBy(const std::vector<Item>& items, const KeyOf& keyOf) {
    std::vector<std::vector<Item>> groups;
    std::map<std::string, std::size_t> indexOf;
    for (const Item& item : items) {
        const auto [entry, isNew] = indexOf.try_emplace(keyOf(item), groups.size());
        (isNew ? groups.emplace_back() : groups[entry->second]).push_back(item);
    }
    return groups;
}

const UndefinedUse* firstUnwaived(const CaseResult& result) {
    const auto found = std::ranges::find(result.picture.undefined, "", &UndefinedUse::waiver);
    return found == result.picture.undefined.end() ? nullptr : &*found;
}

std::string titleOf(Change change) {
    switch (change) {
    case Change::Size: return "The size changed";
    case Change::Alpha: return "Alpha changed";
    case Change::Colour: return "A colour changed";
    case Change::Moved: return "Edges moved";
    case Change::Softer: return "Edges became softer";
    case Change::Sharper: return "Edges became sharper";
    case Change::Added: return "Something new is drawn";
    case Change::Lost: return "A detail is gone";
    case Change::Scattered: return "Scattered pixels changed";
    default: return "The picture changed";
    }
}

/// Empty where only the comparison of pictures can tell.
std::string knownTitleOf(const CaseResult& result) {
    const PictureCheck& picture = result.picture;
    const UndefinedUse* undefined = firstUnwaived(result);
    if (!result.errors.empty())
        return result.errors.front().str();
    if (result.status == Status::Missing)
        return "No reference yet";
    if (result.status == Status::Undecided || result.status == Status::Skipped)
        return result.against && result.against->ratio ? "Too noisy to tell whether it is slower"
                                                       : result.message.substr(0, result.message.find('\n'));
    if (result.status == Status::Error)
        return "It cannot be drawn";
    if (picture.unstablePixels > 0)
        return "Two fresh draws differ";
    if (picture.failsStrictly)
        return undefined == nullptr ? "The shaders could not be searched" : undefined->place.says(titleOf(*undefined));
    if (picture.badValues && picture.badValues->waiver.empty())
        return "A shader writes NaN or infinity";
    if (result.outcome == Status::Pass)
        return result.against && result.against->verdict == Speed::Slower && result.against->ratio ? "It got slower"
                                                                                                   : "It costs more";
    return {};
}

/// One edit can read differently from mesh to mesh, so the commonest reading is put first.
void leadWithCommonest(Cases& cases) {
    std::map<Change, std::size_t> counts;
    for (const CaseResult* each : cases)
        counts[each->picture.change] += each->picture.change == Change::Unnamed ? 1 : 2;
    const auto lead =
        std::ranges::max_element(cases, {}, [&](const CaseResult* each) { return counts[each->picture.change]; });
    std::rotate(cases.begin(), lead, lead + 1);
}

/// An edit belongs to a variant, unless it is known by its inputs. Many variants that changed alike share an edit too.
std::vector<Cases> groupPictures(const Cases& cases) {
    constexpr std::size_t fewVariants = 3;
    std::vector<Cases> edits = groupedBy(cases, [](const CaseResult* each) {
        return each->changedInputs.empty() ? "/" + each->variant : join(each->changedInputs, "\n");
    });
    std::ranges::for_each(edits, leadWithCommonest);
    const auto kindOf = [](const Cases& edit) {
        return edit.front()->changedInputs.empty() ? titleOf(edit.front()->picture.change) : "/" + edit.front()->id;
    };
    std::vector<Cases> groups;
    for (const std::vector<Cases>& alike : groupedBy(edits, kindOf)) {
        for (const Cases& edit : alike) {
            Cases& group = &edit == alike.data() || alike.size() <= fewVariants ? groups.emplace_back() : groups.back();
            group.insert(group.end(), edit.begin(), edit.end());
        }
    }
    return groups;
}

Cause causeOf(Cases cases, const std::string& title, const DeviceInfo& device) {
    const CaseResult& lead = *cases.front();
    Cause cause{lead.status, title, std::move(cases), explain(lead, device)};
    std::erase(cause.details, title);
    std::set<std::string> inputs;
    for (const CaseResult* each : cause.cases) {
        inputs.insert(each->changedInputs.begin(), each->changedInputs.end());
        if (!each->acceptCommand.empty())
            cause.acceptCommand +=
                cause.acceptCommand.empty() ? each->acceptCommand : " --filter " + shellWord(each->id);
    }
    cause.changedInputs.assign(inputs.begin(), inputs.end());
    return cause;
}

} // namespace

std::vector<Cause> causesOf(const Results& run) {
    Cases known;
    Cases pictures;
    for (const CaseResult& result : run.cases) {
        if (result.status != Status::Pass)
            (knownTitleOf(result).empty() ? pictures : known).push_back(&result);
    }
    std::vector<Cause> causes;
    const auto keyOf = [](const CaseResult* each) {
        const bool isOfAnEdit = each->status == Status::Fail && each->outcome == Status::Pass;
        return fmt::format("{} {} {}", int(each->status), knownTitleOf(*each),
                           isOfAnEdit ? join(each->changedInputs, "\n") : "");
    };
    for (const Cases& cases : groupedBy(known, keyOf))
        causes.push_back(causeOf(cases, knownTitleOf(*cases.front()), run.device));
    for (const Cases& cases : groupPictures(pictures))
        causes.push_back(causeOf(cases, titleOf(cases.front()->picture.change), run.device));
    using enum Status;
    constexpr std::array order{Error, Fail, Missing, Undecided, Skipped};
    std::ranges::stable_sort(causes, {}, [&](const Cause& cause) { return std::ranges::find(order, cause.status); });
    return causes;
}

std::string casesOf(const Cause& cause) {
    constexpr std::size_t mostVariants = 4;
    constexpr std::size_t mostMeshes = 6;
    const auto variants = groupedBy(cause.cases, [](const CaseResult* each) { return variantOf(*each); });
    std::vector<std::string> parts;
    for (const Cases& own : std::span(variants).first(std::min(variants.size(), mostVariants))) {
        std::vector<std::string> meshes;
        std::ranges::transform(own, std::back_inserter(meshes),
                               [](const CaseResult* each) { return each->id.substr(each->id.rfind('/') + 1); });
        const bool isBrief = own.size() <= (variants.size() == 1 ? mostMeshes : 2);
        parts.push_back(own.size() == 1
                            ? own[0]->id
                            : fmt::format("{} on {}", variantOf(*own[0]),
                                          isBrief ? join(meshes, ", ") : fmt::format("{} meshes", own.size())));
    }
    if (variants.size() > mostVariants)
        parts.push_back("and " + counted(variants.size() - mostVariants, "more variant"));
    return join(parts, "; ");
}

} // namespace toon
