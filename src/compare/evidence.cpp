// Drivers disagree about where an edge lies by a small fraction of a pixel. That flips pixels that are thin,
// scattered, and no stronger than the edge beside them. Each changed pixel is weighed by how badly it fits that
// story, in units such that an edge moved by one pixel scores 1. docs/checking.md shows the method in pictures.
#include "compare/evidence.h"

#include "compare/surroundings.h"

#include <numeric>

namespace toon {
namespace {

/// A change of this share of the local contrast is what moving an edge by 1/8 px does.
constexpr float explainedShare = 0.125F;
/// A change that fills a 3×3 block counts this much even where texture explains it, which exposes a tint.
constexpr float tintWeight = 0.08F;
/// Straight runs from this length on may be one stair step of a nearly straight edge.
constexpr int shortestStep = 3;
constexpr int sliverLength = 6;
constexpr int longestWalk = 512;

struct Step {
    int dx;
    int dy;
};

/// The straight, one pixel thick run of like changes through a point.
struct Run {
    int length = 1;
    /// How far the edge that it lies on goes on beyond its ends, unmoved.
    int unmoved = 0;

    /// An edge that runs almost along the pixel grid flips a long run of pixels when it moves by a hair. The run's
    /// share of the whole stair step is how far the edge really moved.
    [[nodiscard]] float shareOfStep() const { return float(length) / float(length + unmoved); }
};

Run followRun(const ImagePair& pair, Point point, const Delta& delta, Step along) {
    const Step across = along.dy == 0 ? Step{0, 1} : Step{1, 0};
    const auto isThin = [&](int x, int y) {
        return !pair.changedLike(x + across.dx, y + across.dy, delta) &&
               !pair.changedLike(x - across.dx, y - across.dy, delta);
    };
    const auto isEdge = [&](int x, int y) {
        const auto contrast = [&](const Image& image) {
            const Pixel here = image.at(x, y);
            return std::max(Delta(here, clampedAt(image, x + across.dx, y + across.dy)).size(),
                            Delta(here, clampedAt(image, x - across.dx, y - across.dy)).size());
        };
        return pair.a.holds(x, y) && 2 * std::min(contrast(pair.a), contrast(pair.b)) >= delta.size();
    };
    Run run;
    if (!isThin(point.x, point.y))
        return run;

    std::array<Step, 2> ends{};
    for (const int side : {0, 1}) {
        const int sign = 2 * side - 1;
        Step& end = ends[side] = {point.x + sign * along.dx, point.y + sign * along.dy};
        for (; run.length < longestWalk && pair.changedLike(end.dx, end.dy, delta); ++run.length)
            end = {end.dx + sign * along.dx, end.dy + sign * along.dy};
    }
    for (int side = 0; side < 2 && run.length >= shortestStep; ++side) {
        const int sign = 2 * side - 1;
        for (auto [x, y] = ends[side];
             run.unmoved < 8 * run.length && !pair.changedLike(x, y, delta) && isThin(x, y) && isEdge(x, y);
             x += sign * along.dx, y += sign * along.dy)
            ++run.unmoved;
    }
    return run;
}

/// No edge comes within two pixels of the point, so no shift of one can have reached it.
bool isFarFromEdges(const Image& image, Point point, int change) {
    const Pixel centre = image.at(point.x, point.y);
    for (int i = 0; i < 25; ++i) {
        if (8 * Delta(centre, clampedAt(image, point.x + i % 5 - 2, point.y + i / 5 - 2)).size() > change)
            return false;
    }
    return true;
}

float pixelWeight(const ImagePair& pair, Point point) {
    const Delta delta = pair.delta(point.x, point.y);
    const Surroundings a(pair.a, point);
    const Surroundings b(pair.b, point);

    const std::size_t c = delta.strongestChannel();
    const int contrast = std::max(a.high[c], b.high[c]) - std::min(a.low[c], b.low[c]);
    const float share = float(delta.size() - pair.tolerated) / float(contrast - pair.tolerated);
    const float moved = std::max(0.F, share - explainedShare) / (1 - explainedShare);

    const int slack = std::max(pair.tolerated, delta.size() / 4);
    const bool isNewColour = (a.distanceTo(b.centre) > pair.tolerated && a.isPlateau(slack)) ||
                             (b.distanceTo(a.centre) > pair.tolerated && b.isPlateau(slack));
    const float weight = isNewColour ? 1 : moved;

    unsigned alike = 0;
    for (int i = 0; i < 9; ++i)
        alike |= unsigned(pair.changedLike(point.x + i % 3 - 1, point.y + i / 3 - 1, delta)) << i;
    const auto fills = [&](unsigned block) { return (alike & block) == block; };
    // No sub-pixel shift flips a 2×2 block, so strong ones count double. Another choice of mip level makes faint ones.
    const float boost = delta.size() > 2 * pair.tolerated ? 1 + weight : 1;
    if (fills(0b000'011'011) || fills(0b000'110'110) || fills(0b011'011'000) || fills(0b110'110'000))
        return std::max(weight * boost, fills(0b111'111'111) ? tintWeight : 0);
    if (weight == 0)
        return 0;

    float least = weight;
    for (const Step along : {Step{1, 0}, Step{0, 1}, Step{1, 1}, Step{1, -1}}) {
        const Run run = followRun(pair, point, delta, along);
        // A sliver thinner than a pixel comes and goes along a straight edge, so there a new colour proves nothing.
        least = std::min(least, (run.length >= sliverLength ? moved : weight) * run.shareOfStep());
    }
    // A lone stroke counts like a solid block.
    const bool isLone =
        least == 1 && (isFarFromEdges(pair.a, point, delta.size()) || isFarFromEdges(pair.b, point, delta.size()));
    return isLone ? boost : least;
}

} // namespace

double clusterEvidence(const ImagePair& pair, std::span<const Point> cluster, double enough) {
    // Windows are 4×4 cells of 4×4 pixels. The cluster is in row order, so four rows of cells are all that is kept.
    constexpr int cell = evidenceWindow / 4;
    const auto [left, right] = std::ranges::minmax(cluster, {}, &Point::x);
    std::vector<std::array<float, 4>> columns(std::size_t((right.x - left.x) / cell + 4));
    const int side = windowSide(pair);

    float worst = 0;
    int cellRow = 0;
    for (const Point point : cluster) {
        for (; cellRow < (point.y - cluster.front().y) / cell; ++cellRow) {
            for (auto& column : columns)
                column[(cellRow + 1) % 4] = 0;
        }
        const float weight = pixelWeight(pair, point);
        for (auto& window : std::span(columns).subspan(std::size_t((point.x - left.x) / cell), 4)) {
            window[cellRow % 4] += weight;
            worst = std::max(worst, std::accumulate(window.begin(), window.end(), 0.F));
        }
        if (worst >= enough * side)
            break;
    }
    return double{worst} / side;
}

} // namespace toon
