#include "report/conclusions.h"

#include "base/text.h"
#include "report/wording.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace toon {
namespace {

using Ranking = std::vector<const CaseResult*>;

std::vector<std::string> namesWhere(const Ranking& ranking, const auto& condition) {
    std::vector<std::string> names;
    for (const CaseResult* result : ranking) {
        if (condition(*result->finding))
            names.push_back(result->variant);
    }
    std::ranges::sort(names);
    return names;
}

std::string listed(const std::vector<std::string>& names) {
    return names.empty() ? "none" : join(names, ", ");
}

std::string conclude(const Ranking& ranking, double margin) {
    const auto cheapest = namesWhere(ranking, [](const Finding& each) { return each.standing == Standing::Cheapest; });
    const auto unsettled =
        namesWhere(ranking, [](const Finding& each) { return each.standing == Standing::Unsettled; });
    std::vector<std::string> parts;
    if (!cheapest.empty())
        parts.push_back(fmt::format("Cheapest: {}{}.", listed(cheapest),
                                    cheapest.size() > 1 ? fmt::format(" (equal, to within {:g}%)", 100 * margin) : ""));
    if (!unsettled.empty())
        parts.push_back(fmt::format("Too noisy to tell {}: {}.",
                                    cheapest.empty() ? "which is cheapest" : "whether as cheap", listed(unsettled)));
    if (std::ranges::all_of(ranking, [](const CaseResult* result) { return result->quality.has_value(); }))
        parts.push_back(fmt::format("Cleanest: {}. Beaten on both: {}.",
                                    listed(namesWhere(ranking, std::mem_fn(&Finding::isCleanest))),
                                    listed(namesWhere(ranking, std::mem_fn(&Finding::isBeaten)))));
    return join(parts, " ");
}

} // namespace

std::vector<std::string> drawConclusions(const Results& run) {
    std::vector<Ranking> all = rankings(run.cases);
    for (Ranking& ranking : all)
        std::erase_if(ranking, [](const CaseResult* result) { return !result->finding; });
    std::erase_if(all, [](const Ranking& ranking) { return ranking.empty(); });
    std::ranges::stable_sort(all, {}, [](const Ranking& ranking) {
        return std::tie(ranking.front()->mesh, ranking.front()->size, ranking.front()->rank->group);
    });

    const double margin = run.study->margin;
    std::vector<std::string> sentences;
    std::vector<std::string> points;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string& group = all[i].front()->rank->group;
        const std::string answer = conclude(all[i], margin);
        points.push_back(pointOf(*all[i].front()));
        if (i + 1 < all.size() && all[i + 1].front()->rank->group == group && conclude(all[i + 1], margin) == answer)
            continue;
        const std::string where = join(std::exchange(points, {}), ", ");
        sentences.push_back(fmt::format("{}{}{}. {}", group, where.empty() ? "" : "; ", where, answer));
    }
    return sentences;
}

} // namespace toon
