#include "measure/sanitize.h"

#include "base/files.h"
#include "measure/worker.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace toon {
namespace {

std::uint32_t numberIn(const Pixel& pixel) {
    return std::bit_cast<std::uint32_t>(pixel);
}

void searchLayer(Device& device, plan::SanitizedLayer& layer, std::vector<UndefinedUse>& found) {
    const auto ask = [&](std::size_t floor, int question) {
        beat();
        return device.load(layer.asking(floor, question))->render().image;
    };
    // A pixel tells of one site, so each that is found is silenced, to hear of those that it hid.
    for (std::size_t floor = 0; floor < layer.sites.size();) {
        const Image answer = ask(floor, 0);
        const auto pixels = answer.pixels();
        std::uint32_t below = UINT32_MAX;
        for (const Pixel& pixel : pixels)
            below = std::min(below, numberIn(pixel) - 1);
        if (below < floor || below >= layer.sites.size())
            return;
        const auto& [site, pass] = layer.sites[below];
        UndefinedUse use{
            site.kind, {displayPath(site.place.file), site.place.line}, site.subject, pass, site.isInVertex};
        if (std::ranges::none_of(
                found, [&](const UndefinedUse& each) { return each.kind == use.kind && each.place == use.place; })) {
            const auto first = std::ranges::find(pixels, below + 1, numberIn) - pixels.begin();
            use.first = {int(first % answer.width()), int(first / answer.width())};
            use.pixels = std::uint64_t(std::ranges::count(pixels, below + 1, numberIn));
            using enum Undefined;
            const int values =
                use.kind == Pow || use.kind == Smoothstep || use.kind == Index ? 2 : int(use.kind != Unset);
            for (int question = 1; question <= values; ++question) {
                const auto value = std::bit_cast<float>(ask(floor, question).pixels()[std::size_t(first)]);
                use.values.push_back(std::isnan(value) ? 0 : std::clamp(value, -3e38F, 3e38F));
            }
            found.push_back(std::move(use));
        }
        floor = below + 1;
    }
}

} // namespace

std::vector<UndefinedUse> Sanitizer::run(Device& device, const plan::FramePlan& plan) {
    std::vector<UndefinedUse> found;
    for (const plan::Layer& each : plan::layersOf(plan)) {
        plan::SanitizedLayer layer(plan, each, programs);
        searchLayer(device, layer, found);
    }
    return found;
}

} // namespace toon
