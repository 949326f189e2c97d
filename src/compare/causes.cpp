#include "compare/causes.h"

#include "base/text.h"
#include "compare/traits.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace toon {
namespace {

enum class Kind {
    Alpha,
    Colour,
    PartOfBand,
    Tint,
    Moved,
    Softer,
    Sharper,
    Speck,
    Line,
    Patch,
    LostHighlight,
    LostDetail,
    Shading
};

struct Finding {
    Kind kind = Kind::Shading;
    Pixel before{};
    Pixel after{};
    Point where;
    std::size_t pixels = 0;
    /// Pixels of movement for Moved, otherwise the mean change out of 255.
    double amount = 0;
    std::size_t places = 1;
};

/// The limits lie between what the edits of bench/margins.py give. What fits none clearly stays unnamed.
Kind classify(const ClusterTraits& traits, int extent) {
    const auto [before, after] = traits.swap;
    const bool wasBrighter = Delta(after, before).dot(Delta({}, {1, 1, 1, 0})) > 0;
    const bool isFaint = traits.meanChange < 32;
    const bool isOldGone = traits.oldGone > 0.85;
    const bool isNew = traits.newWasNear < 0.3;

    if (traits.isAlphaAlone)
        return Kind::Alpha;
    if (traits.cancels > 0.45 && (traits.keepsEnds > 0.4 || traits.cancels > 0.8) &&
        std::abs(traits.steepened) > traits.cancels / 2)
        return traits.steepened > 0 ? Kind::Sharper : Kind::Softer;
    if (isOldGone && traits.oldIsNear < 0.15 && traits.newOnly < 0.7 && !isFaint)
        return wasBrighter ? Kind::LostHighlight : Kind::LostDetail;
    if (isOldGone && traits.newOnly > 0.85 && (isNew || (traits.keepsEnds < 0.3 && traits.border < 0.1)) &&
        traits.cancels < 0.2)
        return traits.isOneSwap ? Kind::Colour : Kind::Tint;
    if ((isNew || traits.newOnly > 0.9) && traits.oldGone < 0.7 && extent <= 10)
        return Kind::Speck;
    if (isNew && traits.oldGone < 0.7)
        return traits.border > 0.35 ? Kind::Line : (isFaint ? Kind::PartOfBand : Kind::Patch);
    const bool wereBothThere = std::max(traits.oldGone, traits.newOnly) < 0.7;
    if (std::min(traits.oldIsNear, traits.newWasNear) > 0.5 && traits.cancels < 0.25 &&
        (traits.keepsEnds > 0.5 || (wereBothThere && !isFaint)))
        return Kind::Moved;
    return Kind::Shading;
}

Finding examine(const ImagePair& pair, const TraitMeter& meter, std::span<const Point> cluster) {
    const ClusterTraits traits = meter.measure(cluster);
    const auto [left, right] = std::ranges::minmax(cluster, {}, &Point::x);
    const int extent = std::max(right.x - left.x, cluster.back().y - cluster.front().y) + 1;
    const Point centre{std::int16_t((left.x + right.x + 1) / 2),
                       std::int16_t((cluster.front().y + cluster.back().y + 1) / 2)};
    const Kind kind = classify(traits, extent);
    return {kind,
            traits.swap.first,
            traits.swap.second,
            pair.changed(centre.x, centre.y) ? centre : cluster[cluster.size() / 2],
            cluster.size(),
            kind == Kind::Moved ? traits.moved : traits.meanChange};
}

std::string describe(const Finding& finding) {
    const std::string area = grouped(finding.pixels) + " px";
    const std::string more =
        finding.places > 1 ? fmt::format(" and {}", counted(finding.places - 1, "other place")) : "";
    const std::string at = fmt::format("at ({}, {}){}", finding.where.x, finding.where.y, more);
    const std::string before = hexColour(finding.before);
    const std::string after = hexColour(finding.after);
    switch (finding.kind) {
    case Kind::Alpha:
        return fmt::format("alpha {} became {} over {}, {}", finding.before[3], finding.after[3], area, at);
    case Kind::Colour: return fmt::format("band colour {} became {} over {}, {}", before, after, area, at);
    case Kind::PartOfBand:
        return fmt::format("band colour {} became {} over {} (part of the band: a rim or patch), {}", before, after,
                           area, at);
    case Kind::Tint:
        return fmt::format("colours shifted by about {:.0f}/255, as {} became {}, over {}, {}", finding.amount, before,
                           after, area, at);
    case Kind::Moved: return fmt::format("edges moved by about {:.1f} px, {}", finding.amount, at);
    case Kind::Softer: return fmt::format("edges became softer (a wider feather) over {}, {}", area, at);
    case Kind::Sharper: return fmt::format("edges became sharper (a narrower feather) over {}, {}", area, at);
    case Kind::Speck: return fmt::format("new speck {}", at);
    case Kind::Line: return fmt::format("new rim or line, where {} became {} over {}, {}", before, after, area, at);
    case Kind::Patch: return fmt::format("new highlight or patch of {} over {}, {}", after, area, at);
    case Kind::LostHighlight: return fmt::format("highlight of {} lost, {}", area, at);
    case Kind::LostDetail: return fmt::format("dark detail of {} lost, {}", area, at);
    default: return fmt::format("shading changed by about {:.0f}/255 over {}, {}", finding.amount, area, at);
    }
}

Change changeOf(Kind kind) {
    using enum Change;
    constexpr std::array byKind{Alpha, Colour, Added, Colour, Moved, Softer, Sharper,
                                Added, Added,  Added, Lost,   Lost,  Unnamed};
    return byKind[std::size_t(kind)];
}

} // namespace

std::vector<NamedChange> nameCauses(const ImagePair& pair, std::vector<std::span<const Point>> clusters) {
    constexpr std::size_t mostExamined = 60;
    constexpr std::size_t mostNamed = 3;
    std::ranges::stable_sort(clusters, std::greater(), [](auto cluster) { return cluster.size(); });
    clusters.resize(std::min(clusters.size(), mostExamined));
    if (clusters.empty())
        return {};

    const TraitMeter meter(pair);
    std::vector<Finding> findings;
    for (const auto cluster : clusters) {
        const Finding next = examine(pair, meter, cluster);
        const auto same = std::ranges::find_if(findings, [&](const Finding& known) {
            return known.kind == next.kind && (next.kind != Kind::Colour || known.before == next.before);
        });
        if (same == findings.end()) {
            findings.push_back(next);
            continue;
        }
        same->pixels += next.pixels;
        same->amount += (next.amount - same->amount) * double(next.pixels) / double(same->pixels);
        ++same->places;
    }
    std::map<Change, std::size_t> pixelsOf;
    for (const Finding& finding : findings)
        pixelsOf[changeOf(finding.kind)] += finding.pixels;
    std::ranges::stable_sort(findings, std::greater(), [&](const Finding& each) {
        return std::pair(pixelsOf[changeOf(each.kind)], each.pixels);
    });

    std::vector<NamedChange> causes;
    for (const Finding& finding : findings) {
        // Stray bits of a large change are often misread, and would only distract.
        if (causes.size() < mostNamed && finding.pixels * 3 >= findings.front().pixels)
            causes.push_back({changeOf(finding.kind), describe(finding), finding.where});
    }
    return causes;
}

} // namespace toon
