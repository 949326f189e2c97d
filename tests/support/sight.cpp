#include "support/sight.h"

#include "image/codec.h"
#include "support/project.h"

namespace toon {

void expectReference(const std::string& id, const std::function<glm::dvec4(int, int, std::size_t)>& expected) {
    const Image image = loadImage(sourceDir / "references" / (id + ".png"));
    int wrong = 0;
    std::string first;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = y % 3; x < image.width(); x += 3) {
            const Pixel pixel = image.at(x, y);
            const glm::dvec4 actual(pixel[0], pixel[1], pixel[2], pixel[3]);
            glm::dvec4 low(255);
            glm::dvec4 high(0);
            bool fits = false;
            for (std::size_t k = 0; k < nudgeCount && !fits; ++k) {
                const glm::dvec4 colour = 255.0 * glm::clamp(expected(x, y, k), 0.0, 1.0);
                low = glm::min(low, colour - 2.0);
                high = glm::max(high, colour + 2.0);
                fits = actual == glm::clamp(actual, low, high);
            }
            if (!fits && wrong++ == 0)
                first = fmt::format("({}, {}) is {}", x, y, hexColour(pixel));
        }
    }
    EXPECT_EQ(wrong, 0) << id << ": " << first;
}

} // namespace toon
