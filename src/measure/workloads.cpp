#include "measure/workloads.h"

#include "measure/batching.h"
#include "plan/programs.h"

#include <algorithm>
#include <numeric>

namespace toon {
namespace {

constexpr std::string_view vertexShader = R"(
uniform vec2 extent;
out vec2 spot;
void main() {
    int corner = gl_VertexID % 6;
    spot = vec2(corner == 1 || corner == 3 || corner == 4, corner == 2 || corner == 4 || corner == 5);
    gl_Position = vec4(spot * extent * 2.0 - 1.0, 0.0, 1.0);
})";

constexpr std::string_view fragmentShader = R"(
precision highp float;
in vec2 spot;
out vec4 colour;
void main() { colour = vec4(fract(spot * 7.0), 0.5, 0.5); })";

constexpr int verticesInAUnit = 6 * 128;
constexpr int unitsInALayer = 256;
constexpr plan::Target canvas{.size = {512, 512}};

} // namespace

Workloads::Workloads(Device& device) : device(device) {
    const std::string version = device.info().api == "gles" ? "#version 300 es" : "#version 330 core";
    program = plan::programOf(generatedSource(version + std::string(vertexShader), {}),
                              generatedSource(version + std::string(fragmentShader), {}), {});
    const auto indices = std::make_shared<std::vector<std::uint32_t>>(verticesInAUnit);
    std::iota(indices->begin(), indices->end(), 0);
    const auto read = [indices] { return plan::Buffer::Bytes{bytesOf(*indices), indices}; };
    geometry = std::make_shared<const plan::Geometry>(plan::Geometry{{digestOf(bytesOf(*indices)), read}});
}

int Workloads::unitsFor(Load load) {
    const Abilities abilities = device.abilities();
    const double wanted = std::max(0.0025, abilities.shortestSample / 2);
    constexpr int mostUnits = 1 << 24;
    for (int units = 1;;) {
        const std::unique_ptr<Frame> frame = onceAndTwice(load, units);
        const auto seconds = [&] { return secondsToDraw(device, {frame.get()}, abilities.timers.back()); };
        // More goes tell a long workload from a hiccup, such as the first draw's compilation.
        double quickest = seconds();
        for (int go = 0; go < 3 && quickest >= wanted; ++go)
            quickest = std::min(quickest, seconds());
        if (quickest >= wanted || units >= mostUnits)
            return units;
        units *= quickest < wanted / 8 ? 4 : 2;
    }
}

/// Pixels fill more rows first, and then more layers.
plan::Draw Workloads::drawOf(Load load, int units) const {
    using enum Blend::Factor;
    // Blending stops a tiled GPU from skipping the hidden layers.
    constexpr Blend::Equation over{SrcAlpha, OneMinusSrcAlpha};
    plan::Draw draw{program, {.blend = Blend{over, over}}, geometry};
    const double height = load == Load::Pixels ? std::min(1.0, double(units) / unitsInALayer) : 0;
    draw.indexCount = load == Load::Pixels ? 6 : verticesInAUnit;
    draw.instances = load == Load::Pixels ? std::max(1, units / unitsInALayer) : units;
    draw.own["extent"].numbers = {1, height};
    return draw;
}

std::unique_ptr<Frame> Workloads::onceAndTwice(Load load, int units) {
    const plan::Draw draw = drawOf(load, units);
    return device.load({.targets = {canvas},
                        .passes = {{.step = 0, .colours = {{0}}, .draws = {draw}},
                                   {.step = 1, .colours = {{0}}, .draws = {draw, draw}}},
                        .stepNames = {"once", "twice"}});
}

std::unique_ptr<Frame> Workloads::filling(int units, int times, bool isBlended) {
    plan::Draw draw = drawOf(Load::Pixels, units);
    if (!isBlended)
        draw.state.blend.reset();
    return device.load({.targets = {canvas},
                        .passes = {{.colours = {{0, glm::vec4(0)}}, .draws = std::vector(std::size_t(times), draw)}},
                        .stepNames = {"fill"}});
}

} // namespace toon
