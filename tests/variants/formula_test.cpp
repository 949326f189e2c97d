// Ties the references to the maths: each is compared with its formula, evaluated on the CPU in double precision.
#include "image/codec.h"
#include "plan/models.h"
#include "scene/normals.h"
#include "support/project.h"
#include "support/sight.h"

#include <glm/glm.hpp>

namespace toon {
namespace {

void expectFormula(const std::string& id, const Sight& sight, const Formula& formula) {
    expectReference(id, [&](int x, int y, std::size_t k) { return sight.colour(formula, x, y, k); });
}

const Formula bands = [](const Shading& s) { return plainBands(s.h); };

Mesh meshOf(const std::string& id) {
    return plan::Models().get(*builtInCase(id).mesh, true, 0)->posed->mesh;
}

class References : public testing::TestWithParam<std::string> {
protected:
    const std::string suffix = "/" + GetParam();
    const Mesh mesh = meshOf("floor" + suffix);
};

TEST_P(References, MatchTheirFormulas) {
    const Sight sight(mesh, {});
    for (const auto& [variant, formula] : formulas())
        expectFormula(variant + suffix, sight, formula);
}

TEST_P(References, ShowTheHullWhereItIsInFront) {
    const Sight surface(mesh, {.faces = Faces::Both});
    Mesh grown = mesh;
    const std::vector<glm::vec3> directions = weldedNormals(mesh);
    for (std::size_t i = 0; i < directions.size(); ++i)
        grown.positions[i] += 0.1F * directions[i];
    const Sight hull(grown, {.faces = Faces::Back});
    expectReference("outline-hull" + suffix, [&](int x, int y, std::size_t k) {
        const auto shell = hull.hit(x, y, k);
        const auto body = surface.hit(x, y, k);
        return shell && (!body || shell->depth <= body->depth) ? rgb(0) : surface.colour(bands, x, y, k);
    });
}

TEST_P(References, ShowInkWithinTheOutlineWidthAndNoFurther) {
    struct Outline {
        std::string variant;
        double inked;
        double clear;
        bool drawsInside;
    };
    const bool isConvex = GetParam() == "sphere" || GetParam() == "cube";
    const Sight sight(mesh, {});
    // Distances between pixel centres are up to a pixel longer than those to the true silhouette, and eight taps
    // miss a thin tip that a flood finds.
    for (const Outline& outline :
         {Outline{"outline-flood", 7, 7.5, false}, Outline{"outline-edge", isConvex ? 2.0 : 0, 3.1, true},
          Outline{"outline-screen", isConvex ? 2.0 : 0, 4.5, true}}) {
        expectReference(outline.variant + suffix, [&](int x, int y, std::size_t k) {
            const double gap = sight.gap(x, y);
            const bool isInside = gap == 0 && sight.hit(x, y, k);
            const bool mayBeInk = isInside ? outline.drawsInside && GetParam() != "sphere" : gap <= outline.clear + 1;
            const bool mustBeInk = gap > 1 && gap <= outline.inked - 1;
            return mustBeInk || (mayBeInk && (k == 0 || (gap == 0 && !isInside))) ? rgb(0x1B1630)
                                                                                  : sight.colour(bands, x, y, k);
        });
    }
}

TEST_P(References, ShowShadowsWhereTheLightIsBlocked) {
    const Sight sight(mesh, {});
    const Eye sun{sight.stage.light * 3.0, 0, 1.25, {1250, 1250}};
    const auto blockers = rasterise(mesh, sun, Faces::Both);
    expectReference("cast-shadow" + suffix, [&](int x, int y, std::size_t k) {
        const auto shadowed = [&](const Shading& s) {
            // The variant's map is filtered, and its texels lie elsewhere: the edge may be two of them away.
            const glm::dvec3 seen = sun.project(s.hit.position + 0.012 * s.hit.normal);
            int blocked = 0;
            for (int i = 0; i < 25; ++i) {
                const auto& blocker =
                    blockers[std::size_t(int(seen.y) + i / 5 - 2) * 1250 + std::size_t(int(seen.x) + i % 5 - 2)];
                blocked += blocker && blocker->depth < seen.z ? 1 : 0;
            }
            return plainBands(blocked > (k % 2 == 0 ? 0 : 24) ? 0 : std::max(s.d, 0.0));
        };
        return sight.colour(shadowed, x, y, k);
    });
}

TEST_P(References, SmoothOnlyTheirEdges) {
    const Sight sight(mesh, {.slack = 1.5});
    const Sight exact(mesh, {});
    const auto isInterior = [&](int x, int y) {
        return std::ranges::all_of(std::array{1U, 2U, 3U, 4U}, [&](std::size_t k) {
            const auto other = sight.hit(x, y, k);
            return other && exact.hit(x, y) && glm::dot(other->normal, exact.hit(x, y)->normal) > 0.995 &&
                   std::abs(other->depth - exact.hit(x, y)->depth) < 0.03;
        });
    };
    const auto anything = [](std::size_t k) { return glm::dvec4(double(k % 2)); };
    for (const auto& names : {std::pair("aa-bands", "floor-full"), std::pair("specular-msaa", "specular")}) {
        expectReference(names.first + suffix, [&](int x, int y, std::size_t k) {
            return isInterior(x, y) || exact.gap(x, y) > 1.5 ? sight.colour(formulas().at(names.second), x, y, k)
                                                             : anything(k);
        });
    }
}

INSTANTIATE_TEST_SUITE_P(Mesh, References, testing::Values("sphere", "torus", "knot", "cube", "teapot", "dense"),
                         [](const auto& info) { return info.param; });

TEST(SphereReferences, AaBandsRiseOverOnePixel) {
    const Sight sight(meshOf("floor/sphere"), {});
    const auto h = [&](int x, int y) { return glm::dot(sight.hit(x, y)->normal, sight.stage.light) / 2 + 0.5; };
    expectReference("aa-bands/sphere", [&](int x, int y, std::size_t k) {
        const bool isInside = std::hypot(x - 256, y - 256) < 190;
        if (!isInside)
            return glm::dvec4(double(k % 2));
        // A GPU takes one derivative for a 2×2 block.
        const double w =
            (std::abs(h(x + 1, y) - h(x, y)) + std::abs(h(x, y + 1) - h(x, y))) / 2 * (k % 2 == 0 ? 0.9 : 1.1);
        return sight.colour(
            [&](const Shading& s) {
                return twoTone((smooth(1 / 3.0 - w, 1 / 3.0 + w, s.h) + smooth(2 / 3.0 - w, 2 / 3.0 + w, s.h)) / 2);
            },
            x, y, k);
    });
}

TEST(SphereReferences, OtherScenesAndBranchesMatchTheirFormulas) {
    Mesh sphere = meshOf("floor/sphere");
    const Sight usual(sphere, {});
    expectFormula("method-switch-hard@method=0/sphere", usual, formulas().at("floor"));
    expectFormula("method-switch-hard@method=2/sphere", usual, formulas().at("thresholds"));
    for (const std::string id : {"specular-wide/sphere", "specular-wide/teapot"})
        expectFormula(id, Sight(meshOf(id), {.eye = {.position = {0, 0, 3.2}, .size = {640, 320}}}),
                      formulas().at("specular"));
    for (glm::vec3& position : sphere.positions)
        position *= 5;
    expectFormula("if-chain-article/sphere", Sight(sphere, {{{0, 0, 20}}, glm::normalize(glm::dvec3(1)), rgb(0)}),
                  formulas().at("if-chain"));
}

TEST(SphereReferences, StepSumGivesThePictureOfIfChain) {
    EXPECT_EQ(loadImage(sourceDir / "references/step-sum/sphere.png"),
              loadImage(sourceDir / "references/if-chain/sphere.png"));
}

} // namespace
} // namespace toon
