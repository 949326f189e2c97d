#include "compare/spread.h"

#include "base/text.h"
#include "compare/surroundings.h"

#include <fmt/format.h>

#include <cmath>

namespace toon {
namespace {

constexpr int tileSide = 128;
constexpr double mostStrays = 24;
constexpr double mostSoftening = 7.5;
constexpr double mostRecolouring = 24;

/// Noise goes one way as often as the other, so only a clear surplus of one way counts.
struct Balance {
    double net = 0;
    double gross = 0;

    void add(double amount) {
        net += amount;
        gross += std::abs(amount);
    }
    [[nodiscard]] double surplus() const { return std::abs(net) - gross / 2; }
};

struct Tile {
    int strays = 0;
    Balance softening;
    Balance recolouring;

    [[nodiscard]] double strayScore() const { return strays / mostStrays; }
    [[nodiscard]] double softnessScore() const { return softening.surplus() / mostSoftening; }
    [[nodiscard]] double recolouringScore() const { return recolouring.surplus() / mostRecolouring; }
};

/// Dither, z-fighting and cracks change pixels where one image is flat, so that no edge can be blamed.
bool isOnFlatGround(const Surroundings& a, const Surroundings& b, int tolerated) {
    return 2 * std::min(Delta(a.low, a.high).size(), Delta(b.low, b.high).size()) <
           Delta(a.centre, b.centre).size() - tolerated;
}

/// A 2×2 block of one colour became another, as where the lines of a hatching grow. No sub-pixel shift does that.
bool isInFlippedBlock(const Surroundings& a, const Surroundings& b) {
    const auto isAlike = [&](std::size_t i) { return a.pixels[i] == a.centre && b.pixels[i] == b.centre; };
    return std::ranges::any_of(std::array<std::size_t, 4>{0, 1, 3, 4}, [&](std::size_t corner) {
        return isAlike(corner) && isAlike(corner + 1) && isAlike(corner + 3) && isAlike(corner + 4);
    });
}

/// A line of one colour took another, which is new to its surroundings.
bool isOnRecolouredLine(const Surroundings& a, const Surroundings& b, int tolerated) {
    int alike = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        alike += a.pixels[i] == a.centre && b.pixels[i] == b.centre ? 1 : 0;
    return alike >= 3 && std::max(a.distanceTo(b.centre), b.distanceTo(a.centre)) > 2 * tolerated;
}

/// A quick test that spares most pixels of a textured frame the rest.
bool isFaintAndOnASlope(const ImagePair& pair, Point point) {
    const int size = pair.delta(point.x, point.y).size();
    const auto slopes = [&](const Image& image) {
        const Pixel here = image.at(point.x, point.y);
        return Delta(here, clampedAt(image, point.x + 1, point.y)).size() >= size ||
               Delta(here, clampedAt(image, point.x, point.y + 1)).size() >= size;
    };
    return size <= 2 * pair.tolerated && slopes(pair.a) && slopes(pair.b);
}

/// How much nearer the pixel came to the middle of the edge's two colours, from -1/2 to 1/2. Anti-aliasing and
/// narrow feathers consist of such pixels.
double softeningAt(const ImagePair& pair, Point point, const Surroundings& a, const Surroundings& b) {
    const Delta delta = pair.delta(point.x, point.y);
    if (delta.size() <= 2 * pair.tolerated)
        return 0;
    // A lone flip at an edge that is hard on one side and soft on the other softens too. Real changes have company.
    int comparable = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        comparable += 3 * Delta(a.pixels[i], b.pixels[i]).size() >= delta.size() ? 1 : 0;
    if (comparable < 3)
        return 0;
    // Along the pixel grid, one sample's flip softens a whole run.
    for (const auto& [dx, dy] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
        const auto isSame = [&, dx = dx, dy = dy](int steps) {
            return pair.delta(point.x + steps * dx, point.y + steps * dy).channels == delta.channels;
        };
        if ((isSame(1) && isSame(2) && isSame(3)) || (isSame(-1) && isSame(-2) && isSame(-3)))
            return 0;
    }
    const std::size_t c = delta.strongestChannel();
    const int low = std::min(a.low[c], b.low[c]);
    const int high = std::max(a.high[c], b.high[c]);
    const auto depth = [&](int value) { return std::min(value - low, high - value); };
    return double(depth(b.centre[c]) - depth(a.centre[c])) / (high - low);
}

} // namespace

std::array<Spread, 3> findSpread(const ImagePair& pair, const std::vector<Point>& points, bool judgesSoftness) {
    const int columns = pair.a.width() / tileSide + 1;
    std::vector<Tile> tiles(std::size_t(columns) * std::size_t(pair.a.height() / tileSide + 1));
    const auto tileOf = [&](Point point) -> Tile& { return tiles[point.y / tileSide * columns + point.x / tileSide]; };
    std::vector<Point> strays;
    std::vector<Point> recoloured;
    for (const Point point : points) {
        if (isFaintAndOnASlope(pair, point))
            continue;
        Tile& tile = tileOf(point);
        const Surroundings a(pair.a, point);
        const Surroundings b(pair.b, point);
        // At the border the surroundings repeat a row, which would make a block of any line.
        const bool isInside = pair.a.holds(point.x - 1, point.y - 1) && pair.a.holds(point.x + 1, point.y + 1);
        if (isOnFlatGround(a, b, pair.tolerated) || (isInside && isInFlippedBlock(a, b))) {
            strays.push_back(point);
            ++tile.strays;
        } else if (isOnRecolouredLine(a, b, pair.tolerated)) {
            const Delta delta(a.centre, b.centre);
            recoloured.push_back(point);
            tile.recolouring.add(delta.channels[delta.strongestChannel()] > 0 ? 1 : -1);
        } else if (judgesSoftness) {
            tile.softening.add(softeningAt(pair, point, a, b));
        }
    }

    const auto judge = [&](double (Tile::*score)() const, const std::vector<Point>& suspects, const auto& describe) {
        Spread spread{(std::ranges::max(tiles, {}, score).*score)()};
        std::ranges::copy_if(suspects, std::back_inserter(spread.failing),
                             [&](Point point) { return (tileOf(point).*score)() > 1; });
        if (!spread.failing.empty()) {
            const Point first = spread.failing.front();
            const auto [kind, text] = describe(first, grouped(spread.failing.size()));
            spread.cause = {kind, fmt::format("{}, from ({}, {}) on", text, first.x, first.y), first};
        }
        return spread;
    };
    return {judge(&Tile::strayScore, strays,
                  [](Point, const std::string& count) {
                      return std::pair(Change::Scattered,
                                       count + " scattered pixels changed where no edge explains it");
                  }),
            judge(&Tile::recolouringScore, recoloured,
                  [&](Point at, const std::string& count) {
                      return std::pair(Change::Colour,
                                       fmt::format("thin lines changed colour over {} px, as {} became {}", count,
                                                   hexColour(pair.a.at(at.x, at.y)), hexColour(pair.b.at(at.x, at.y))));
                  }),
            judge(&Tile::softnessScore, points, [&](Point at, const std::string&) {
                return tileOf(at).softening.net > 0
                           ? std::pair(Change::Softer, "edges became softer (more anti-aliasing or feather)")
                           : std::pair(Change::Sharper, "edges became sharper (less anti-aliasing or feather)");
            })};
}

} // namespace toon
