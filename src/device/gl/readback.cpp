#include "device/gl/readback.h"

#include "image/quantize.h"

#include <algorithm>
#include <cmath>

namespace toon::gl {

Image readPixels(glm::ivec2 size) {
    Image image(size.x, size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    image.flipVertically();
    return image;
}

Image readFloatPixels(glm::ivec2 size, int channels, NonFinite& found) {
    // A strip stays in the cache from the read to the rounding, and a large frame needs no second copy.
    constexpr int stripPixels = 16384;
    const int stripRows = std::max(1, stripPixels / size.x);
    const auto width = std::size_t(size.x);
    std::vector<float> strip(4 * width * std::size_t(stripRows));
    Image image(size.x, size.y);
    for (int top = 0; top < size.y; top += stripRows) {
        const int rows = std::min(stripRows, size.y - top);
        glReadPixels(0, size.y - top - rows, size.x, rows, GL_RGBA, GL_FLOAT, strip.data());
        for (int y = top; y < top + rows; ++y) {
            const float* row = &strip[4 * width * std::size_t(top + rows - 1 - y)];
            if (quantize(row, {&image.at(0, y), width}))
                continue;
            for (std::size_t x = 0; x < width; ++x) {
                const std::span pixel(row + 4 * x, std::size_t(channels));
                const bool isNan = std::ranges::any_of(pixel, [](float value) { return std::isnan(value); });
                const bool isInfinite = std::ranges::any_of(pixel, [](float value) { return std::isinf(value); });
                found.hasNan = found.hasNan || isNan;
                found.hasInfinity = found.hasInfinity || isInfinite;
                if (isNan || isInfinite)
                    found.points.push_back({std::int16_t(x), std::int16_t(y)});
            }
        }
    }
    return image;
}

} // namespace toon::gl
