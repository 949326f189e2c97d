#include "compare/quality.h"

#include <algorithm>
#include <cmath>

namespace toon {

void QualityMeter::add(const Image& frame, const Image& supersampled) {
    const int factor = supersampled.width() / frame.width();
    std::vector<float> errors;
    errors.reserve(lastErrors.size());
    // Whole rows are added up first, which vectorises.
    std::vector<std::uint16_t> columns(4 * std::size_t(supersampled.width()));
    for (int y = 0; y < frame.height(); ++y) {
        std::ranges::fill(columns, 0);
        for (int row = y * factor; row < (y + 1) * factor; ++row)
            std::transform(columns.begin(), columns.end(), supersampled.bytesAt(0, row), columns.begin(), std::plus());
        for (int x = 0; x < frame.width(); ++x) {
            for (std::size_t c = 0; c < 3 && region[std::size_t(y) * std::size_t(frame.width()) + std::size_t(x)];
                 ++c) {
                int sum = 0;
                for (int column = x * factor; column < (x + 1) * factor; ++column)
                    sum += columns[4 * std::size_t(column) + c];
                errors.push_back(float(frame.at(x, y)[c]) - float(sum) / float(factor * factor));
            }
        }
    }
    for (std::size_t i = 0; i < errors.size(); ++i) {
        squaredError += std::pow(errors[i], 2);
        if (frames > 0)
            squaredChange += std::pow(errors[i] - lastErrors[i], 2);
    }
    lastErrors = std::move(errors);
    ++frames;
}

double QualityMeter::aliasing() const {
    return lastErrors.empty() ? 0 : std::sqrt(squaredError / double(lastErrors.size() * frames));
}

double QualityMeter::flicker() const {
    return lastErrors.empty() || frames < 2 ? 0 : std::sqrt(squaredChange / double(lastErrors.size() * (frames - 1)));
}

} // namespace toon
