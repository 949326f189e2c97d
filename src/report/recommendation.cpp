#include "report/recommendation.h"

#include "base/text.h"

#include <algorithm>

namespace toon {
namespace {

/// A method over all the settings of the study.
struct Record {
    std::string name;
    std::size_t cheapest = 0;
    std::size_t unsettled = 0;
    std::size_t cleanest = 0;
    double error = 0;
    /// The sum of its frame's time over that of each setting's cheapest.
    double relative = 0;
};

std::vector<Record> recordsOf(const Results& run) {
    std::vector<Record> records;
    for (const CaseResult& result : run.cases) {
        if (!result.finding || !result.rank)
            continue;
        const auto known = std::ranges::find(records, result.variant, &Record::name);
        Record& record = known == records.end() ? records.emplace_back(Record{result.variant}) : *known;
        record.cheapest += result.finding->standing == Standing::Cheapest ? 1 : 0;
        record.unsettled += result.finding->standing == Standing::Unsettled ? 1 : 0;
        record.cleanest += result.finding->isCleanest ? 1 : 0;
        record.error += result.quality ? result.quality->error() : 0;
        record.relative += result.rank->relative.median;
    }
    return records;
}

} // namespace

std::optional<Recommendation> recommendByTime(const Results& run) {
    const std::vector<Record> records = recordsOf(run);
    if (records.empty())
        return {};
    const std::size_t settings = rankings(run.cases).size();
    const Record& best = *std::ranges::max_element(records, {}, [](const Record& each) {
        return std::tuple(each.cheapest, each.unsettled, -each.error, -each.relative);
    });
    const Record& cleanest = *std::ranges::max_element(
        records, {}, [](const Record& each) { return std::pair(each.cleanest, -each.relative); });
    Recommendation advice{run.device.describe(), best.name,
                          fmt::format("It is the cheapest, or within {:g}% of that, in {} of {}.",
                                      100 * run.study->margin, best.cheapest, counted(settings, "setting"))};
    if (cleanest.cleanest > best.cleanest)
        advice.reason += fmt::format(" For the cleanest edges take {}, whose frame takes {:.2f} times as long.",
                                     cleanest.name, cleanest.relative / best.relative);
    const bool isOpen = std::ranges::any_of(
        records, [&](const Record& each) { return &each != &best && each.cheapest + each.unsettled > best.cheapest; });
    if (best.cheapest == 0 || isOpen)
        advice.sureness = "Not sure: noise hides whether another method is cheaper. A larger --budget would tell.";
    else if (best.cheapest < settings)
        advice.sureness = "Sure in those settings, by 95% intervals. In the others it is dearer, or noise hides it.";
    else
        advice.sureness = "Sure: 95% intervals show it in every setting.";
    if (run.device.software)
        advice.sureness += " But a software renderer's costs are not a GPU's.";
    return advice;
}

} // namespace toon
