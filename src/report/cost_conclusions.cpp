#include "base/text.h"
#include "report/costs.h"
#include "report/wording.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace toon {
namespace {

/// A variant's passes added up, for one pixel that each of them shades and for one vertex.
struct Method {
    std::string name;
    std::string label = name;
    double pixel = 0;
    double vertex = 0;
    std::optional<double> mediump = 0;
    bool hasCycles = false;
    bool hasLoop = false;
    bool readsTextures = false;
    std::set<std::string> limits;
};

std::optional<Method> methodOf(const CaseResult& result, const std::string& gpu) {
    Method method{result.variant};
    for (const PassCost& pass : result.costs) {
        if (!pass.byGpu.contains(gpu))
            return {};
        const GpuCost& cost = pass.byGpu.at(gpu);
        method.pixel += pass.repeats * cost.fragment.measure();
        method.vertex += pass.isFullscreen ? 0 : pass.repeats * cost.vertex.measure();
        method.mediump = method.mediump && cost.mediump
                             ? std::optional(*method.mediump + pass.repeats * cost.mediump->measure())
                             : std::nullopt;
        method.hasCycles = cost.fragment.cycles.has_value();
        method.hasLoop = method.hasLoop || cost.fragment.loops > 0;
        if (cost.fragment.mayLoop)
            method.label = method.name + " (loop?)";
        method.readsTextures = method.readsTextures || pass.readsTextures;
        method.limits.insert(cost.fragment.limitingUnit);
    }
    return result.costs.empty() ? std::nullopt : std::optional(method);
}

std::vector<std::string> namesWhere(const std::vector<Method>& methods, const auto& condition) {
    std::vector<std::string> names;
    for (const Method& method : methods) {
        if (condition(method))
            names.push_back(method.label);
    }
    return names;
}

/// Where the cheapest for a pixel is not the cheapest for a vertex, the mesh decides.
std::string weighVertices(const std::vector<Method>& methods, const Method& best) {
    double breakEven = 0;
    for (const Method& other : methods) {
        if (other.pixel > best.pixel)
            breakEven = std::max(breakEven, (best.vertex - other.vertex) / (other.pixel - best.pixel));
    }
    const double least = std::ranges::min(methods, {}, &Method::vertex).vertex;
    if (breakEven <= 0)
        return {};
    return fmt::format(" Cheapest a vertex: {}. {} wins in all above {:g} pixels a vertex.",
                       join(namesWhere(methods, [&](const Method& each) { return each.vertex == least; }), ", "),
                       best.name, std::ceil(2 * breakEven) / 2);
}

/// No count holds the wait for a texture, so a winner that reads one has its best rival that does not beside it.
std::string withNoTexture(std::vector<Method> methods, const Method& best) {
    std::erase_if(methods, [](const Method& each) { return each.readsTextures; });
    const double least = methods.empty() ? best.pixel : std::ranges::min(methods, {}, &Method::pixel).pixel;
    if (least == best.pixel)
        return {};
    return fmt::format(" With no texture to wait for: {} ({}).",
                       join(namesWhere(methods, [&](const Method& each) { return each.pixel == least; }), ", "),
                       figure(least));
}

std::string conclude(std::vector<Method> methods, const std::string& baseline) {
    const auto base = std::ranges::find(methods, baseline, &Method::name);
    const double bare = base == methods.end() ? -1 : base->pixel;
    std::erase_if(methods, [&](const Method& each) { return each.name == baseline; });
    const std::vector<std::string> looping = namesWhere(methods, [](const Method& each) { return each.hasLoop; });
    std::erase_if(methods, [](const Method& each) { return each.hasLoop; });
    const std::string unranked =
        looping.empty() ? "" : fmt::format(" Not ranked, as they loop: {}.", join(looping, ", "));
    if (methods.empty())
        return std::string(trim(unranked));
    const Method best =
        std::ranges::min(methods, {}, [](const Method& each) { return std::pair(each.pixel, each.vertex); });
    const std::vector<std::string> cheapest =
        namesWhere(methods, [&](const Method& each) { return each.pixel == best.pixel; });
    const std::string& limit = *best.limits.begin();
    const bool isFree = best.pixel <= bare && best.limits.size() == 1 && (limit == "varying" || limit == "load/store");
    return fmt::format("Cheapest a pixel: {} ({} {}).{}{}{}{}", join(cheapest, ", "), figure(best.pixel),
                       best.hasCycles ? "cycles" : "instructions",
                       isFree ? fmt::format(" These are free, as the {} unit limits.", limit) : "",
                       withNoTexture(methods, best), weighVertices(methods, best), unranked);
}

std::string concludeMediump(std::vector<double> savings, bool hasCycles) {
    std::ranges::sort(savings);
    if (savings.front() == 0 && savings.back() == 0)
        return "mediump saves nothing with this compiler.";
    return fmt::format(
        "mediump changes a pixel's {} by {:+.0f}% for the median method, and by {:+.0f}% to {:+.0f}% over all.",
        hasCycles ? "cycles" : "instructions", 100 * savings[savings.size() / 2], 100 * savings.front(),
        100 * savings.back());
}

/// The methods at each point of the sweep.
using Points = std::vector<std::pair<std::string, std::vector<Method>>>;

Points pointsOf(const Results& results, const std::string& gpu) {
    Points points;
    for (const CaseResult& result : results.cases) {
        const std::optional<Method> method = methodOf(result, gpu);
        if (!method)
            continue;
        const auto known = std::ranges::find(points, pointOf(result), &Points::value_type::first);
        std::vector<Method>& methods =
            known == points.end() ? points.emplace_back(pointOf(result), 0).second : known->second;
        if (std::ranges::count(methods, method->name, &Method::name) == 0)
            methods.push_back(*method);
    }
    return points;
}

std::optional<Recommendation> recommend(Points points, const std::string& gpu, const std::string& baseline) {
    struct Record {
        Method method;
        std::size_t wins = 0;
    };
    std::vector<Record> records;
    bool leavesLoopsOut = false;
    for (auto& [point, methods] : points) {
        std::erase_if(methods, [&](const Method& each) { return each.name == baseline; });
        leavesLoopsOut = std::erase_if(methods, [](const Method& each) { return each.hasLoop; }) > 0 || leavesLoopsOut;
        for (const Method& method : methods) {
            const auto known =
                std::ranges::find(records, method.name, [](const Record& each) { return each.method.name; });
            (known == records.end() ? records.emplace_back(Record{method}) : *known).wins +=
                method.pixel == std::ranges::min(methods, {}, &Method::pixel).pixel ? 1 : 0;
        }
    }
    if (records.empty())
        return {};
    const auto rank = [](const Record& each) {
        return std::tuple(each.wins, !each.method.readsTextures, -each.method.vertex);
    };
    const auto [best, wins] = std::ranges::max(records, {}, rank);
    Recommendation advice{gpu, best.name,
                          fmt::format("No method needs fewer {} a pixel in {} of {}.",
                                      best.hasCycles ? "cycles" : "instructions", wins,
                                      counted(points.size(), "setting")),
                          fmt::format("The compiler's count is exact, but it is no time{}.",
                                      leavesLoopsOut ? ", and methods that loop are not ranked" : "")};
    if (!best.readsTextures)
        return advice;
    for (auto& [point, methods] : points)
        std::erase_if(methods, [](const Method& each) { return each.readsTextures; });
    const auto rival = recommend(std::move(points), gpu, baseline);
    advice.sureness = "Not sure: no count holds its wait for a texture." +
                      (rival ? fmt::format(" Of the methods that read none, {} is the cheapest.", rival->method) : "");
    return advice;
}

} // namespace

std::vector<Recommendation> recommendByCosts(const Results& results) {
    std::vector<Recommendation> all;
    for (const CompilerInfo& compiler : results.compilers) {
        if (auto advice = recommend(pointsOf(results, compiler.gpu), compiler.gpu, results.study->baseline))
            all.push_back(std::move(*advice));
    }
    return all;
}

std::vector<std::string> concludeCosts(const Results& results) {
    std::vector<std::string> sentences;
    for (const CompilerInfo& compiler : results.compilers) {
        const Points points = pointsOf(results, compiler.gpu);
        std::vector<double> savings;
        for (const auto& [point, methods] : points) {
            for (const Method& method : methods) {
                if (method.mediump && method.pixel > 0 && method.name != results.study->baseline)
                    savings.push_back(*method.mediump / method.pixel - 1);
            }
        }
        std::vector<std::string> alike;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::string answer = conclude(points[i].second, results.study->baseline);
            alike.push_back(points[i].first);
            if (i + 1 < points.size() && conclude(points[i + 1].second, results.study->baseline) == answer)
                continue;
            const std::string where = join(std::exchange(alike, {}), ", ");
            if (!answer.empty())
                sentences.push_back(fmt::format("{}{}{}. {}", compiler.gpu, where.empty() ? "" : "; ", where, answer));
        }
        if (!savings.empty())
            sentences.push_back(
                fmt::format("{}: {}", compiler.gpu, concludeMediump(savings, points.front().second.front().hasCycles)));
    }
    return sentences;
}

} // namespace toon
