#include "measure/quality.h"

#include "compare/quality.h"

namespace toon {
namespace {

constexpr int frames = 3;
constexpr double degreesPerFrame = 0.2;
constexpr int supersampling = 4;

struct Coverage {
    /// Bands: the mesh, less its silhouette. Frame: the mesh, with it.
    std::vector<bool> region;
    bool isTranslucent = false;
};

/// From the case over a clear black and a solid white background.
Coverage coverageOf(const Image& dark, const Image& light, Study::Quality region) {
    const auto isDrawn = [&](int x, int y) {
        return dark.holds(x, y) && (dark.at(x, y) != Pixel{0, 0, 0, 0} || light.at(x, y) != Pixel{255, 255, 255, 255});
    };
    Coverage coverage;
    std::size_t inner = 0;
    std::size_t opaque = 0;
    for (int y = 0; y < dark.height(); ++y) {
        for (int x = 0; x < dark.width(); ++x) {
            int covered = 0;
            for (int i = 0; i < 9; ++i)
                covered += isDrawn(x + i % 3 - 1, y + i / 3 - 1) ? 1 : 0;
            coverage.region.push_back(region == Study::Quality::Bands ? covered == 9 : covered > 0);
            inner += covered == 9 ? 1 : 0;
            opaque += covered == 9 && dark.at(x, y) == light.at(x, y) ? 1 : 0;
        }
    }
    // A soft outline lets the background through at its rim alone. What draws nothing is not opaque either.
    coverage.isTranslucent = 10 * opaque <= 9 * inner;
    return coverage;
}

} // namespace

Quality measureQuality(Device& device, plan::Planner& planner, const Case& source, Study::Quality region) {
    const auto render = [&](const Case& each) { return device.load(planner.plan(each))->render().image; };
    const auto over = [&](double grey) {
        return render(source.with([&](Variant& variant) { variant.scene.background = glm::dvec4(grey); }));
    };
    Coverage coverage = coverageOf(over(0), over(1), region);
    QualityMeter meter(std::move(coverage.region));
    for (int i = 0; i < frames; ++i) {
        const Case turned = source.with([&](Variant& variant) {
            glm::dvec3& direction = variant.scene.light.direction;
            direction = glm::dmat3(Transform{.rotate = {0, i * degreesPerFrame, 0}}.matrix()) * direction;
        });
        meter.add(render(turned), render(turned.with([](Variant& variant) {
                      variant.scene.size *= supersampling;
                      variant.scene.samples = 1;
                  })));
    }
    return {meter.aliasing(), meter.flicker(), coverage.isTranslucent};
}

} // namespace toon
