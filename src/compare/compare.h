#pragma once

#include "compare/change.h"
#include "compare/tolerance.h"

namespace toon {

/// The usual figures, over all four channels, on the scale 0 to 255.
struct Figures {
    std::uint64_t differingPixels = 0;
    int largestDifference = 0;
    double rmse = 0;
    /// The evidence of change over its limit: above 1 fails. Counting stops at 10.
    double score = 0;

    /// In decibels; infinite for equal images.
    [[nodiscard]] double psnr() const;
    [[nodiscard]] std::string describe() const;
};

struct Comparison {
    bool same = true;
    /// What changed and where, when the images are not the same.
    std::string cause;
    /// Of the first thing that the cause names.
    Change change = Change::Unnamed;
    std::optional<Point> where;
    Figures figures;
    std::vector<Point> failing;
};

/// The verdict is the same whichever image comes first; the cause reads from `reference` to `actual`.
Comparison compareImages(const Image& reference, const Image& actual, const Tolerance& tolerance = {});

} // namespace toon
