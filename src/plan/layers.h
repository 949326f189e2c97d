#pragma once

#include "base/cache.h"
#include "plan/frame_plan.h"
#include "shader/sanitizer/instrument.h"

namespace toon::plan {

/// Passes that draw over each other into one target. Only what is left on top at their end is visible.
struct Layer {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Of a pass that is repeated, only the first two rounds and the last.
std::vector<Layer> layersOf(const FramePlan& plan);

/// A plan that stops after one layer, and whose picture tells at which site each pixel of it met something undefined.
/// It must not be timed.
class SanitizedLayer {
public:
    struct Checked {
        std::shared_ptr<const Program> program;
        std::vector<sanitizer::Site> sites;
    };
    using Programs = Cache<Checked, std::pair<Digest, bool>>;

    SanitizedLayer(FramePlan whole, Layer layer, Programs& programs);

    /// Each pixel gets the lowest site above `floor`, or with `question` 1 or 2 the bits of one of that site's values.
    const FramePlan& asking(std::size_t floor, int question);

    /// With the name of its pass. Their numbers start at 1.
    std::vector<std::pair<sanitizer::Site, std::string>> sites;

private:
    FramePlan plan;
    Layer layer;
};

} // namespace toon::plan
