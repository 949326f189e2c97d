// toonbench-harness-speed: the harness's own work on 1080p frames, on one core.
#include "cli/installation.h"
#include "compare/compare.h"
#include "device/open.h"
#include "image/codec.h"
#include "plan/planner.h"
#include "suite/selection.h"

#include <benchmark/benchmark.h>

#include <bit>

namespace toon {
namespace {

Image render(Device& device, const Case& source, const std::function<void(Variant&)>& change) {
    return device.load(plan::Planner().plan(source.with(change)))->render().image;
}

void add(const std::string& name, const Image& image, const auto& work) {
    benchmark::RegisterBenchmark(name.c_str(), [megapixels = double(image.area()) / 1e6,
                                                work](benchmark::State& state) {
        while (state.KeepRunning())
            benchmark::DoNotOptimize(work());
        state.counters["megapixels"] = {megapixels, benchmark::Counter::kIsIterationInvariantRate};
    })->Unit(benchmark::kMillisecond);
}

/// The least that any comparison has to do.
std::uint32_t plainPass(const Image& a, const Image& b) {
    std::uint32_t differing = 0;
    for (std::size_t i = 0; i < a.area(); ++i)
        differing += std::bit_cast<std::uint32_t>(a.pixels()[i]) != std::bit_cast<std::uint32_t>(b.pixels()[i]) ? 1 : 0;
    return differing;
}

void runBenchmarks() {
    const std::unique_ptr<Device> device = openDevice("", Api::Gl, {});
    const Suite suite = loadSuite(findSuite("builtin").file, glm::ivec2(1920, 1080));
    for (const Case& source :
         filterCases(suite.cases, {"outline-screen/knot", "mtoon/dense", "floor-textured/sphere"})) {
        const Image reference = render(*device, source, [](Variant&) {});
        // About 1/16 px: more than drivers differ by.
        const Image noisy = render(*device, source, [](Variant& variant) {
            variant.scene.model.translate = {1.5e-4, 1.5e-4, 0};
        });
        const Image changed = render(*device, source, [](Variant& variant) { variant.scene.light.direction.x += 0.1; });
        const std::string png = encodePng(reference);
        add("plain pass/" + source.id, reference, [=] { return plainPass(reference, noisy); });
        add("compare, driver noise/" + source.id, reference, [=] { return compareImages(reference, noisy).same; });
        add("compare, regression/" + source.id, reference, [=] { return compareImages(reference, changed).same; });
        add("decode/" + source.id, reference, [=] { return decodeImage(png, "").width(); });
        add("encode/" + source.id, reference, [=] { return encodePng(reference).size(); });
    }
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace
} // namespace toon

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    toon::runBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
