#include "compare/compare.h"

#include "base/text.h"
#include "compare/causes.h"
#include "compare/clusters.h"
#include "compare/evidence.h"
#include "compare/spread.h"

#include <fmt/format.h>

#include <cmath>

namespace toon {
namespace {

constexpr double highestScore = 10;

void judgeAsToon(const ImagePair& pair, const std::vector<Point>& changed, double shift, Comparison& result) {
    const Clusters clusters = findClusters(pair, changed);
    std::vector<std::span<const Point>> failing;
    std::vector<Point> leftOver;
    for (std::size_t i = 0; i < clusters.ends.size(); ++i) {
        const auto cluster = clusters[i];
        // Most clusters are too small to fail, or to raise the score.
        double score = shift == 0 ? highestScore : 0;
        if (shift > 0 && mostEvidence(pair, cluster.size()) > shift * std::min(1.0, result.figures.score))
            score =
                clusterEvidence(pair, cluster, shift * (result.figures.score < highestScore ? highestScore : 1.001)) /
                shift;
        result.figures.score = std::max(result.figures.score, score);
        if (score > 1)
            failing.push_back(cluster);
        auto& points = score > 1 ? result.failing : leftOver;
        points.insert(points.end(), cluster.begin(), cluster.end());
    }
    std::vector<NamedChange> causes = nameCauses(pair, failing);

    // Whoever lets edges move by a whole pixel is not asking about their anti-aliasing.
    for (const Spread& spread : findSpread(pair, leftOver, shift < 1)) {
        result.figures.score = std::max(result.figures.score, spread.score);
        if (spread.failing.size() > result.failing.size())
            causes.insert(causes.begin(), spread.cause);
        result.failing.insert(result.failing.end(), spread.failing.begin(), spread.failing.end());
    }
    for (const NamedChange& cause : causes)
        result.cause += (result.cause.empty() ? "" : "; ") + cause.text;
    if (!causes.empty()) {
        result.change = causes.front().kind;
        result.where = causes.front().where;
    }
}

void judgeByCount(const ImagePair& pair, const std::vector<Point>& changed, std::uint64_t allowed, Comparison& result) {
    result.figures.score = changed.empty() ? 0 : double(changed.size()) / double(allowed);
    if (changed.size() <= allowed)
        return;
    Comparison explained;
    judgeAsToon(pair, changed, Tolerance().shiftInForce(), explained);
    result.cause =
        fmt::format("{} off by more than {}/255, first at ({}, {}){}{}", counted(changed.size(), "pixel"),
                    pair.tolerated, changed[0].x, changed[0].y, explained.cause.empty() ? "" : "; ", explained.cause);
    result.change = explained.change;
    result.where = explained.where.value_or(changed[0]);
    result.failing = changed;
}

} // namespace

double Figures::psnr() const {
    return 20 * std::log10(255 / rmse);
}

std::string Figures::describe() const {
    if (differingPixels == 0)
        return "no pixel differs";
    return fmt::format("{}, largest difference {}/255, RMSE {:.3f}, PSNR {:.1f} dB, score {:.2f}",
                       counted(differingPixels, "differing pixel"), largestDifference, rmse, psnr(), score);
}

Comparison compareImages(const Image& reference, const Image& actual, const Tolerance& tolerance) {
    Comparison result;
    if (reference.width() != actual.width() || reference.height() != actual.height()) {
        result.same = false;
        result.change = Change::Size;
        result.cause = fmt::format("size {}x{} became {}x{}", reference.width(), reference.height(), actual.width(),
                                   actual.height());
        result.figures = {std::max(reference.area(), actual.area()), 255, 255, highestScore};
        return result;
    }
    const ImagePair pair{reference, actual, tolerance.channelInForce()};
    const Scan scan = scanImages(reference, actual, pair.tolerated);
    result.figures = {scan.differing, scan.largest,
                      std::sqrt(double(scan.squaredError) / double(4 * std::max<std::size_t>(actual.area(), 1)))};
    switch (tolerance.modeInForce()) {
    case Tolerance::Mode::Toon: judgeAsToon(pair, scan.changed, tolerance.shiftInForce(), result); break;
    case Tolerance::Mode::Pixels: judgeByCount(pair, scan.changed, tolerance.pixels.value_or(0), result); break;
    case Tolerance::Mode::Exact: judgeByCount(pair, scan.changed, 0, result); break;
    }
    result.figures.score = std::min(result.figures.score, highestScore);
    result.same = result.failing.empty();
    return result;
}

} // namespace toon
