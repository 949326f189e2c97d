#include "base/text.h"
#include "suite/readers.h"

#include <algorithm>

namespace toon {

void readWaivers(const Field& table, std::vector<Waiver>& waivers) {
    for (const Field& entry : table.entries()) {
        const auto kind = Undefined(choiceIndex(entry.name(), undefinedNames, "waive", entry.place()));
        std::erase_if(waivers, [&](const Waiver& each) { return each.kind == kind; });
        if (entry.isFlag() && !entry.flag())
            continue;
        for (const Field& item : entry.isList() ? entry.items() : std::vector{entry}) {
            Waiver& waiver = waivers.emplace_back(Waiver{kind});
            if (item.isTable())
                item.read({{"at", [&](const Field& f) { waiver.at = f.text(); }},
                           {"reason", [&](const Field& f) { waiver.reason = f.text(); }}});
            else if (item.isText())
                waiver.reason = item.text();
            if (trim(waiver.reason).empty())
                item.expected(R"(a reason, or { at = "FILE:LINE", reason = "..." })");
            if (kind == Undefined::Nan && !waiver.at.empty())
                item.expected("a reason alone, since NaN is found in the picture and not on a line");
        }
    }
}

std::string Variant::waiverOf(Undefined kind, const Place& where) const {
    const auto covers = [&](const Waiver& waiver) {
        const std::string at = "/" + waiver.at;
        return waiver.kind == kind && (waiver.at.empty() || ("/" + where.file).ends_with(at) ||
                                       fmt::format("/{}:{}", where.file, where.line).ends_with(at));
    };
    const auto found = std::ranges::find_if(waivers, covers);
    return found == waivers.end() ? "" : found->reason;
}

} // namespace toon
