// The three interpolations of glTF 2.0, appendix C.
#include "scene/clips.h"

#include <algorithm>
#include <cmath>

namespace toon {
namespace {

glm::dquat quaternionOf(const std::vector<double>& xyzw) {
    return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

std::vector<double> sample(const Track& track, double time) {
    const bool isSpline = track.interpolation == Track::Interpolation::CubicSpline;
    const std::size_t stride = track.values.size() / track.times.size();
    const std::size_t width = isSpline ? stride / 3 : stride;
    const auto at = [&](std::size_t key, std::size_t slot = 1) {
        const auto first = track.values.begin() + std::ptrdiff_t(key * stride + (isSpline ? slot * width : 0));
        return std::vector<double>(first, first + std::ptrdiff_t(width));
    };
    // Keys are stored as floats, so a time that is written as a key's must be rounded like one to meet it.
    const auto next = std::size_t(std::ranges::upper_bound(track.times, float(time)) - track.times.begin());
    if (next == 0 || next == track.times.size() || track.interpolation == Track::Interpolation::Step)
        return at(next == 0 ? 0 : next - 1);

    const double span = double(track.times[next]) - track.times[next - 1];
    const double t = std::clamp((time - track.times[next - 1]) / span, 0.0, 1.0);
    std::vector<double> value = at(next - 1);
    const std::vector<double> end = at(next);
    if (!isSpline && track.path == Track::Path::Rotation) {
        const glm::dquat turn = glm::slerp(quaternionOf(value), quaternionOf(end), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    const double share = isSpline ? t * t * (3 - 2 * t) : t;
    const std::vector<double> leaving = at(next - 1, 2);
    const std::vector<double> arriving = at(next, 0);
    for (std::size_t i = 0; i < width; ++i) {
        value[i] += share * (end[i] - value[i]);
        value[i] += isSpline ? span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]) : 0;
    }
    return value;
}

} // namespace

void playClip(const Clip& clip, double seconds, std::vector<Node>& nodes) {
    const double length = clip.seconds();
    const double time = length > 0 ? seconds - length * std::floor(seconds / length) : 0;
    for (const Track& track : clip.tracks) {
        Node& node = nodes[track.node];
        const std::vector<double> value = sample(track, time);
        switch (track.path) {
        case Track::Path::Translation: node.placement.translation = {value[0], value[1], value[2]}; break;
        case Track::Path::Rotation: node.placement.rotation = quaternionOf(value); break;
        case Track::Path::Scale: node.placement.scale = {value[0], value[1], value[2]}; break;
        case Track::Path::Weights: node.weights = value; break;
        }
    }
}

} // namespace toon
