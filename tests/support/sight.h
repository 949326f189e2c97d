#pragma once

#include "support/formulas.h"

#include <glm/glm.hpp>

#include <array>

namespace toon {

struct Stage {
    Eye eye{{0, 0, 3.2}};
    glm::dvec3 light = glm::normalize(glm::dvec3(1, 0.8, 0.4));
    glm::dvec4 background = rgb(0xDDE3EA);
    /// A GPU snaps vertices and rounds, so a pixel may show anything this close to its centre.
    double slack = 1.0 / 16;
    Faces faces = Faces::Front;
};

constexpr std::size_t nudgeCount = 9;
inline const std::array<glm::dvec2, nudgeCount> nudges{
    {{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0.03, 0}, {-0.03, 0}, {0, 0.03}, {0, -0.03}}};

/// A mesh on a stage, seen from each of the nudges.
class Sight {
public:
    Sight(const Mesh& mesh, const Stage& stage) : stage(stage) {
        for (std::size_t k = 0; k < nudgeCount; ++k)
            hits[k] = rasterise(mesh, stage.eye, stage.faces, nudges[k] * stage.slack);
        const glm::ivec2 size = stage.eye.size;
        gaps.resize(hits[0].size(), 9);
        for (int i = 0; i < size.x * size.y; ++i) {
            const glm::ivec2 at(i % size.x, i / size.x);
            const bool isBorder =
                !hit(at.x - 1, at.y) || !hit(at.x + 1, at.y) || !hit(at.x, at.y - 1) || !hit(at.x, at.y + 1);
            const int reach = isBorder ? 9 : 0;
            for (int j = 0; hits[0][i] && j < (2 * reach + 1) * (2 * reach + 1); ++j) {
                const glm::ivec2 other = glm::clamp(at + glm::ivec2(j % 19, j / 19) - reach, {0, 0}, size - 1);
                double& gap = gaps[std::size_t(other.y) * size.x + other.x];
                gap = std::min(gap, glm::length(glm::dvec2(other - at)));
            }
        }
    }

    [[nodiscard]] std::optional<Hit> hit(int x, int y, std::size_t nudge = 0) const {
        const glm::ivec2 size = stage.eye.size;
        return x < 0 || y < 0 || x >= size.x || y >= size.y ? std::nullopt : hits[nudge][std::size_t(y) * size.x + x];
    }

    [[nodiscard]] glm::dvec4 colour(const Formula& formula, int x, int y, std::size_t nudge) const {
        const auto seen = hit(x, y, nudge);
        if (!seen)
            return stage.background;
        const double d = glm::dot(seen->normal, stage.light);
        return formula({*seen,
                        stage.light,
                        glm::normalize(stage.eye.position - seen->position),
                        {x + 0.5, stage.eye.size.y - y - 0.5},
                        d,
                        d / 2 + 0.5});
    }

    /// From this pixel's centre to the nearest one on the mesh, up to 9.
    [[nodiscard]] double gap(int x, int y) const { return gaps[std::size_t(y) * stage.eye.size.x + x]; }

    Stage stage;

private:
    std::array<std::vector<std::optional<Hit>>, nudgeCount> hits;
    std::vector<double> gaps;
};

/// Every third pixel must lie within what `expected` gives over the nudges, give or take rounding.
void expectReference(const std::string& id, const std::function<glm::dvec4(int, int, std::size_t)>& expected);

} // namespace toon
