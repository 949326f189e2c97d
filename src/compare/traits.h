#pragma once

#include "compare/pair.h"

#include <span>

namespace toon {

/// What a sample of a cluster shows. Each share is of its pixels, from 0 to 1.
struct ClusterTraits {
    /// The commonest exchange of one colour for another, and whether it makes up much of the cluster.
    std::pair<Pixel, Pixel> swap;
    bool isOneSwap = false;
    bool isAlphaAlone = true;
    double meanChange = 0;
    /// How far the edges in the cluster must move to give its change.
    double moved = 0;
    /// Of all pixels in the picture that had the cluster's old colours, and that have its new ones, those that changed.
    double oldGone = 0;
    double newOnly = 0;
    /// The old colour is still close by, and the new one was close by before.
    double oldIsNear = 0;
    double newWasNear = 0;
    /// The pixel lies on a slope whose two ends have not changed.
    double keepsEnds = 0;
    /// The changes on the two halves of that slope cancel.
    double cancels = 0;
    /// Where they do: the share that became steeper, less the share that became flatter.
    double steepened = 0;
    double border = 0;
};

/// Measures the clusters of one pair of images.
class TraitMeter {
public:
    explicit TraitMeter(const ImagePair& pair);

    [[nodiscard]] ClusterTraits measure(std::span<const Point> cluster) const;

private:
    struct Count {
        std::uint32_t all = 0;
        std::uint32_t changed = 0;
    };

    const ImagePair& pair;
    /// For each image, by coarse colour.
    std::array<std::vector<Count>, 2> counts;
};

} // namespace toon
