#include "compare/traits.h"

#include <cmath>
#include <map>

namespace toon {
namespace {

/// Naming a cause needs only a sample of a large cluster.
std::vector<Point> sampleOf(std::span<const Point> cluster) {
    constexpr std::size_t enough = 200;
    const std::size_t stride = (cluster.size() / enough) | 1;
    std::vector<Point> sample;
    for (std::size_t i = 0; i < cluster.size(); i += stride)
        sample.push_back(cluster[i]);
    return sample;
}

/// How steeply `image` rises from this pixel in one channel; `sign` -1 asks how steeply it falls.
double slope(const Image& image, Point point, std::size_t channel, int sign) {
    const int here = image.at(point.x, point.y)[channel];
    const auto rise = [&](int dx, int dy) {
        return std::max({0, sign * (clampedAt(image, point.x + dx, point.y + dy)[channel] - here),
                         sign * (clampedAt(image, point.x - dx, point.y - dy)[channel] - here)});
    };
    return std::hypot(rise(1, 0), rise(0, 1));
}

std::size_t binOf(Pixel colour) {
    return std::size_t(colour[0] >> 3 << 10 | colour[1] >> 3 << 5 | colour[2] >> 3);
}

bool hasNear(const Image& image, Point point, Pixel colour, int change) {
    const int slack = std::max(1, change / 6);
    for (const int reach : {1, 2, 3, 4, 5, 6, 8, 11, 16}) {
        for (int i = 0; i < 9; ++i) {
            if (Delta(colour, clampedAt(image, point.x + reach * (i % 3 - 1), point.y + reach * (i / 3 - 1))).size() <=
                slack)
                return true;
        }
    }
    return false;
}

/// What changed along the slope that a point lies on, from its foot to its top.
struct Crossing {
    int net = 0;
    int gross = 0;
    int atEnds = 0;
    /// The sum of the squared steps, in the later image less that in the earlier.
    int steepening = 0;
};

Crossing cross(const ImagePair& pair, Point point, std::size_t channel) {
    constexpr int widestFeather = 128;
    const auto valuesAt = [&](int x, int y) {
        return std::array<int, 2>{clampedAt(pair.a, x, y)[channel], clampedAt(pair.b, x, y)[channel]};
    };
    const auto level = [&](int x, int y) { return valuesAt(x, y)[0] + valuesAt(x, y)[1]; };
    const int riseInX = level(point.x + 2, point.y) - level(point.x - 2, point.y);
    const int riseInY = level(point.x, point.y + 2) - level(point.x, point.y - 2);
    const bool alongX = std::abs(riseInX) >= std::abs(riseInY);
    const int uphill = (alongX ? riseInX : riseInY) > 0 ? 1 : -1;
    Crossing crossing;
    for (const int side : {1, -1}) {
        const int dx = alongX ? side * uphill : 0;
        const int dy = alongX ? 0 : side * uphill;
        std::array<int, 2> here = valuesAt(point.x, point.y);
        int levelSteps = 0;
        for (int step = 1; step < widestFeather && levelSteps < 4; ++step) {
            const auto next = valuesAt(point.x + step * dx, point.y + step * dy);
            const auto [inA, inB] = std::array{side * (next[0] - here[0]), side * (next[1] - here[1])};
            // Both jump at once at a silhouette, which is no part of the slope.
            if (inA + inB < 0 || std::min(inA, inB) > 48)
                break;
            levelSteps = inA + inB == 0 ? levelSteps + 1 : 0;
            crossing.steepening += inB * inB - inA * inA;
            crossing.net += next[1] - next[0];
            crossing.gross += std::abs(next[1] - next[0]);
            here = next;
        }
        crossing.atEnds = std::max(crossing.atEnds, std::abs(here[1] - here[0]));
    }
    return crossing;
}

double movementOf(const ImagePair& pair, const std::vector<Point>& sample, double meanChange) {
    std::vector<std::array<double, 2>> slopes;
    std::vector<double> steepest;
    for (const Point point : sample) {
        const Delta delta = pair.delta(point.x, point.y);
        const std::size_t channel = delta.strongestChannel();
        const int sign = delta.channels[channel] > 0 ? 1 : -1;
        slopes.push_back({slope(pair.a, point, channel, sign), slope(pair.b, point, channel, -sign)});
        steepest.push_back(std::ranges::max(slopes.back()));
    }
    // Where the cluster runs into the silhouette, the slope is the silhouette's. Capping it keeps that out.
    const auto usual = steepest.begin() + std::ssize(steepest) * 4 / 5;
    std::ranges::nth_element(steepest, usual);
    double total = 0;
    for (const auto& both : slopes) {
        for (const double steepness : both)
            total += *usual > 0 ? std::min(steepness, 1.5 * *usual) : steepness;
    }
    return 2 * meanChange * double(sample.size()) / std::max(total, 1.0);
}

} // namespace

TraitMeter::TraitMeter(const ImagePair& pair) : pair(pair) {
    constexpr std::size_t enough = 100'000;
    counts.fill(std::vector<Count>(binOf({255, 255, 255, 255}) + 1));
    const auto a = pair.a.pixels();
    const auto b = pair.b.pixels();
    for (std::size_t i = 0; i < a.size(); i += (a.size() / enough) | 1) {
        for (Count* count : {&counts[0][binOf(a[i])], &counts[1][binOf(b[i])]}) {
            ++count->all;
            count->changed += a[i] != b[i] ? 1 : 0;
        }
    }
}

ClusterTraits TraitMeter::measure(std::span<const Point> cluster) const {
    const std::vector<Point> sample = sampleOf(cluster);
    ClusterTraits traits;
    const auto add = [&](double& share, double amount) { share += amount / double(sample.size()); };
    const auto changedShare = [](Count count) { return count.all == 0 ? 1 : double(count.changed) / count.all; };
    std::map<std::pair<Pixel, Pixel>, std::size_t> swaps;
    for (const Point point : sample) {
        const auto [x, y] = point;
        const Pixel before = pair.a.at(x, y);
        const Pixel after = pair.b.at(x, y);
        const Delta delta(before, after);
        const Crossing crossing = cross(pair, point, delta.strongestChannel());
        const bool cancels = 2 * std::abs(crossing.net) < crossing.gross;
        add(traits.meanChange, delta.size());
        add(traits.oldGone, changedShare(counts[0][binOf(before)]));
        add(traits.newOnly, changedShare(counts[1][binOf(after)]));
        add(traits.oldIsNear, double(hasNear(pair.b, point, before, delta.size())));
        add(traits.newWasNear, double(hasNear(pair.a, point, after, delta.size())));
        add(traits.keepsEnds, double(2 * crossing.atEnds < delta.size()));
        add(traits.cancels, double(cancels));
        add(traits.steepened, cancels ? std::clamp(crossing.steepening, -1, 1) : 0);
        add(traits.border, double(!pair.changed(x - 1, y) || !pair.changed(x + 1, y) || !pair.changed(x, y - 1) ||
                                  !pair.changed(x, y + 1)));
        traits.isAlphaAlone =
            traits.isAlphaAlone && std::ranges::all_of(std::span(delta.channels).first(3),
                                                       [&](int value) { return std::abs(value) <= pair.tolerated; });
        ++swaps[{before, after}];
    }
    const auto& [swap, count] = *std::ranges::max_element(swaps, {}, [](const auto& entry) { return entry.second; });
    traits.swap = swap;
    traits.isOneSwap = count * 3 >= sample.size();
    traits.moved = movementOf(pair, sample, traits.meanChange);
    return traits;
}

} // namespace toon
