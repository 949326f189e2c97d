#include "compare/compare.h"
#include "compare/difference_map.h"
#include "compare/quality.h"
#include "support/project.h"

#include <glm/glm.hpp>
#include <rapidcheck.h>

namespace toon {
namespace {

/// A two-band disc with an outline and a highlight, with a dial for each kind of change.
struct Toon {
    int side = 256;
    double shift = 0;
    double edge = 0;
    double outline = 3;
    double feather = 0;
    double highlight = 8;
    int tint = 0;
    int rim = 0;
    int texture = 0;
    int samples = 1;

    [[nodiscard]] glm::dvec3 at(glm::dvec2 p) const {
        p += glm::dvec2(shift, shift) - side / 2.0;
        const double fromEdge = side * 0.4 - glm::length(p);
        if (fromEdge < 0)
            return fromEdge > -outline ? glm::dvec3(10) : glm::dvec3(220);
        if (glm::distance(p, glm::dvec2(side * 0.15)) < highlight)
            return glm::dvec3(255);
        const double across = side * 0.45 + edge - glm::distance(p, glm::dvec2(side * 0.25));
        const double lit = feather > 0 ? glm::smoothstep(-feather, feather, across) : double(across > 0);
        const double pattern = texture * ((int(p.x / 2.3 + p.y / 9 + side) + int(p.y / 2.3 - p.x / 9 + side)) % 2);
        return glm::mix(glm::dvec3(156, 107, 112) + double(tint), glm::dvec3(235, 160, 90), lit) - pattern +
               double(fromEdge < 2 ? rim : 0);
    }

    [[nodiscard]] Image draw() const {
        const std::array<glm::dvec2, 4> offsets{{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};
        Image image(side, side);
        for (int i = 0; i < side * side; ++i) {
            glm::dvec3 sum(0.5);
            for (int s = 0; s < samples; ++s)
                sum += at(glm::dvec2(i % side, i / side) + offsets[s]) / double(samples);
            image.pixels()[i] = {std::uint8_t(sum.r), std::uint8_t(sum.g), std::uint8_t(sum.b), 255};
        }
        return image;
    }
};

std::string causeOf(const Toon& before, const Toon& after) {
    return compareImages(before.draw(), after.draw()).cause;
}

Image withBlock(Image image, int left, int top, int width, int height, Pixel colour) {
    for (int i = 0; i < width * height; ++i)
        image.at(left + i % width, top + i / width) = colour;
    return image;
}

TEST(Compare, PassesNoiseAndFailsRegressionsAtEverySize) {
    for (const Toon& base : {Toon{.side = 96}, Toon{.samples = 4}, Toon{.texture = 50}, Toon{.side = 1200}}) {
        const Image reference = base.draw();
        const auto isSame = [&](const std::function<void(Toon&)>& change) {
            Toon other = base;
            other.shift = 1.0 / 16;
            change(other);
            return compareImages(reference, other.draw()).same;
        };
        SCOPED_TRACE(fmt::format("side {}, samples {}, texture {}", base.side, base.samples, base.texture));
        EXPECT_TRUE(isSame([](Toon& t) { t.tint = 2; }));
        EXPECT_FALSE(isSame([](Toon& t) { t.tint = 4; }));
        EXPECT_FALSE(isSame([](Toon& t) { t.edge = 1; }));
        EXPECT_FALSE(isSame([](Toon& t) { t.outline = 4; }));
        EXPECT_FALSE(isSame([](Toon& t) { t.feather = 3; }));
        EXPECT_FALSE(isSame([](Toon& t) { t.highlight = 7; }));
        EXPECT_FALSE(isSame([](Toon& t) { t.rim = 8; }));
    }
}

TEST(Compare, NamesTheCause) {
    EXPECT_THAT(causeOf({}, {.tint = 5}), testing::StartsWith("band colour #9C6B70 became #A17075 over 1"));
    EXPECT_THAT(causeOf({}, {.outline = 4}), testing::ContainsRegex("^edges moved by about (0.9|1.0|1.1) px"));
    EXPECT_THAT(causeOf({}, {.edge = 4}), testing::ContainsRegex("^edges moved by about (3.[5-9]|4.[0-5]) px"));
    EXPECT_THAT(causeOf({.feather = 8}, {.feather = 4}), testing::StartsWith("edges became sharper"));
    EXPECT_THAT(causeOf({.feather = 4}, {.feather = 8}), testing::StartsWith("edges became softer"));
    EXPECT_THAT(causeOf({}, {.highlight = 0}),
                testing::ContainsRegex("^highlight of [0-9]+ px lost, at .16[67], 16[67].$"));
    EXPECT_THAT(causeOf({}, {.rim = 8}), testing::StartsWith("new rim or line"));
    EXPECT_THAT(causeOf({.texture = 50}, {.tint = 5, .texture = 50}), HasSubstr("became"));
    const Image image = Toon().draw();
    EXPECT_EQ(compareImages(image, withBlock(image, 100, 60, 4, 4, {0, 0, 0, 255})).cause, "new speck at (102, 62)");
}

TEST(Compare, NamesAChangeOfSmoothShadingAsOneOfColour) {
    const auto lambert = [](const glm::dvec3& colour) {
        Image image(200, 200, {221, 227, 234, 255});
        for (int i = 0; i < 200 * 200; ++i) {
            const glm::dvec2 at = (glm::dvec2(i % 200, i / 200) - 99.5) / 90.0;
            if (glm::length(at) >= 1)
                continue;
            const glm::dvec3 lit = colour * std::max(0.0, 0.7 * at.x + 0.7 * std::sqrt(1 - glm::dot(at, at))) + 0.5;
            image.pixels()[i] = {std::uint8_t(lit.r), std::uint8_t(lit.g), std::uint8_t(lit.b), 255};
        }
        return image;
    };
    for (const glm::dvec3 other : {glm::dvec3(245, 164, 101), glm::dvec3(233, 156, 88)})
        EXPECT_EQ(compareImages(lambert({245, 164, 93}), lambert(other)).change, Change::Colour);
}

TEST(Compare, FailsALostStrokeOfSixPixelsAtAnySlant) {
    const Image flat(64, 64, {240, 200, 160, 255});
    for (const auto& [dx, dy] : {std::pair(1.0, 0.0), {0.0, 1.0}, {1.0, 1.0}, {1.0, 0.4}}) {
        for (const int length : {5, 6, 11}) {
            Image stroked = flat;
            for (int i = 0; i < length; ++i)
                stroked.at(21 + int(dx * i), 23 + int(dy * i)) = {0, 0, 0, 255};
            EXPECT_EQ(compareImages(stroked, flat).same, length < 6) << dx << " " << dy << " " << length;
        }
    }
    EXPECT_EQ(compareImages(withBlock(flat, 20, 20, 1, 11, {0, 0, 0, 255}), flat).change, Change::Lost);
}

TEST(Compare, TellsAMovedStraightEdgeFromOneStairStep) {
    const Image flat = withBlock(Image(300, 60, {0, 0, 0, 255}), 0, 30, 300, 30, {200, 200, 200, 255});
    const auto withStep = [&](int length) { return withBlock(flat, 0, 29, length, 1, {200, 200, 200, 255}); };
    EXPECT_TRUE(compareImages(withStep(140), withStep(160)).same);
    EXPECT_FALSE(compareImages(flat, withStep(300)).same);
}

TEST(Compare, FailsScatteredPixelsAwayFromEdges) {
    const Image flat(128, 128, {90, 90, 90, 255});
    Image dithered = flat;
    for (int i = 0; i < 32 * 32; ++i)
        dithered.at(i % 32 * 4, i / 32 * 4)[0] += 8;
    EXPECT_THAT(compareImages(flat, dithered).cause, testing::StartsWith("1,024 scattered pixels changed"));
}

TEST(Compare, FailsLostAntiAliasingAndANarrowFeatherHalved) {
    EXPECT_THAT(causeOf({.samples = 4}, {}), testing::StartsWith("edges became sharper"));
    EXPECT_THAT(causeOf({.feather = 1.5}, {.feather = 0.75}), testing::StartsWith("edges became sharper"));
    EXPECT_THAT(causeOf({}, {.feather = 1}), testing::StartsWith("edges became softer"));
}

TEST(Compare, FailsRecolouredLinesOfOnePixel) {
    const auto hatched = [](std::uint8_t red, int slant) {
        Image image(96, 96, {255, 255, 255, 255});
        for (int i = 0; i < 96 * 96; ++i)
            image.pixels()[i] = (i / 96 + slant * (i % 96)) % 24 == 0 ? Pixel{red, 0, 0, 255} : image.pixels()[i];
        return image;
    };
    for (const int slant : {0, 1})
        EXPECT_THAT(compareImages(hatched(0, slant), hatched(8, slant)).cause,
                    testing::ContainsRegex("^thin lines changed colour over 38. px, as #000000 became #080000"));
}

TEST(Compare, FailsAnotherSizeAndAlphaAlone) {
    EXPECT_EQ(compareImages(Image(8, 8, {}), Image(8, 9, {})).cause, "size 8x8 became 8x9");
    EXPECT_THAT(compareImages(Image(8, 8, {9, 9, 9, 255}), Image(8, 8, {9, 9, 9, 250})).cause,
                testing::StartsWith("alpha 255 became 250 over 64 px"));
}

TEST(Compare, FailsABlankTexture) {
    EXPECT_FALSE(compareImages(Toon{.texture = 6}.draw(), Toon().draw()).same);
}

TEST(Compare, ZeroIsZero) {
    const Image image(40, 40, {100, 100, 100, 255});
    const Image brighter(40, 40, {101, 100, 100, 255});
    const Image speckled = withBlock(image, 5, 5, 2, 1, {110, 100, 100, 255});
    EXPECT_TRUE(compareImages(image, brighter).same);
    EXPECT_FALSE(compareImages(image, brighter, {.channel = 0}).same);
    EXPECT_FALSE(compareImages(image, brighter, {.mode = Tolerance::Mode::Exact}).same);
    EXPECT_TRUE(compareImages(image, speckled).same);
    EXPECT_FALSE(compareImages(image, speckled, {.shift = 0}).same);
    EXPECT_FALSE(compareImages(image, speckled, {.pixels = 0}).same);
    EXPECT_FALSE(compareImages(image, speckled, {.pixels = 1}).same);
    EXPECT_TRUE(compareImages(image, speckled, {.pixels = 2}).same);
    EXPECT_TRUE(compareImages(image, speckled, {.channel = 10, .pixels = 0}).same);
}

TEST(Compare, AnOverridingLimitSelectsItsMode) {
    const Tolerance exact{.mode = Tolerance::Mode::Exact};
    EXPECT_EQ(Tolerance().over(exact).describe(), "exact");
    EXPECT_EQ(Tolerance{.shift = 1}.over(exact).describe(), "channel 2, shift 1 px");
    EXPECT_EQ(Tolerance{.channel = 1}.over(exact).describe(), "channel 1, pixels 0");
    EXPECT_EQ(Tolerance{.channel = 0}.over({.channel = 9, .pixels = 5}).describe(), "channel 0, pixels 5");
}

TEST(Compare, ReportsTheUsualFiguresAndMapsBothKindsOfPixel) {
    const Image image(50, 20, {100, 100, 100, 255});
    const Image changed =
        withBlock(withBlock(image, 40, 4, 5, 4, {120, 100, 100, 255}), 0, 0, 1, 1, {100, 98, 100, 255});
    const Comparison result = compareImages(image, changed);
    EXPECT_EQ(result.figures.differingPixels, 21U);
    EXPECT_EQ(result.figures.largestDifference, 20);
    EXPECT_DOUBLE_EQ(result.figures.rmse, std::sqrt((20 * 400 + 4) / 4000.0));
    EXPECT_NEAR(result.figures.psnr(), 45.118, 0.001);
    const Image map = differenceMap(image, changed, result.failing);
    EXPECT_EQ(map.at(41, 5), failingColour);
    EXPECT_EQ(map.at(0, 0), toleratedColour);
    EXPECT_EQ(map.at(9, 9), (Pixel{41, 41, 41, 255}));
}

Image randomImage(int width, int height) {
    Image image(width, height, {80, 80, 80, 255});
    for (int blocks = *rc::gen::inRange(0, 8); blocks > 0; --blocks) {
        const int left = *rc::gen::inRange(0, width);
        const int top = *rc::gen::inRange(0, height);
        const auto grey = std::uint8_t(*rc::gen::element(0, 78, 83, 90, 255));
        image = withBlock(image, left, top, *rc::gen::inRange(1, width - left + 1),
                          *rc::gen::inRange(1, height - top + 1), {grey, 80, grey, 255});
    }
    return image;
}

TEST(CompareProperty, IsReflexiveAndSymmetricFromOnePixelUp) {
    EXPECT_TRUE(rc::check([] {
        const int width = *rc::gen::inRange(1, 70);
        const int height = *rc::gen::inRange(1, 70);
        const Image a = randomImage(width, height);
        const Image b = randomImage(width, height);
        RC_ASSERT(compareImages(a, a).same);
        const Comparison forward = compareImages(a, b);
        const Comparison backward = compareImages(b, a);
        RC_ASSERT(forward.same == backward.same && forward.figures.score == backward.figures.score);
        RC_ASSERT(forward.same == forward.cause.empty());
        RC_ASSERT(compareImages(a, b, {.mode = Tolerance::Mode::Exact}).same == (a == b));
        RC_ASSERT(!compareImages(Image(width, height, {9, 9, 9, 255}), Image(width, height, {13, 9, 9, 255})).same);
    }));
}

TEST(Quality, MeasuresErrorAndItsChangeAgainstTheSupersampledFrame) {
    QualityMeter meter({true, false});
    const Image truth = withBlock(Image(4, 2, {0, 0, 0, 255}), 0, 0, 1, 2, {40, 40, 40, 255});
    meter.add(Image(2, 1, {23, 23, 23, 255}), truth);
    meter.add(Image(2, 1, {17, 17, 17, 255}), truth);
    EXPECT_DOUBLE_EQ(meter.aliasing(), 3);
    EXPECT_DOUBLE_EQ(meter.flicker(), 6);
}

} // namespace
} // namespace toon
