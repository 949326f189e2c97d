// Ties the references of the character suite to their formulas, on a figure that is bent on the CPU.
#include "image/codec.h"
#include "plan/models.h"
#include "scene/normals.h"
#include "support/project.h"
#include "support/sight.h"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numbers>

namespace toon {
namespace {

class Characters : public testing::TestWithParam<std::size_t> {
protected:
    Characters() { transformMesh(mesh, turn); }

    [[nodiscard]] const Material& materialAt(const Hit& hit) const {
        const auto holds = [&](const Part& part) { return hit.firstIndex - part.firstIndex < part.indexCount; };
        return posed->materials[std::ranges::find_if(posed->parts, holds)->material];
    }

    [[nodiscard]] glm::dvec3 cel(const Hit& hit, double lit) const {
        const auto& factors = materialAt(hit).factors;
        return glm::mix(glm::make_vec3(factors.at("VRMC_materials_mtoon.shadeColorFactor").data()),
                        glm::make_vec3(factors.at("baseColorFactor").data()), lit);
    }

    static glm::dvec4 shown(const glm::dvec3& linear) { return {glm::convertLinearToSRGB(linear), 1}; }

    [[nodiscard]] Mesh without(Mesh whole, const std::function<bool(const Material&)>& isLeftOut) const {
        for (const Part& part : posed->parts) {
            if (isLeftOut(posed->materials[part.material]))
                std::ranges::fill(std::span(whole.indices).subspan(part.firstIndex, part.indexCount), 0);
        }
        return whole;
    }

    void expect(const std::string& variant, const Sight& sight, const Formula& formula) const {
        expectReference("characters/" + variant + "/" + spec->name,
                        [&](int x, int y, std::size_t k) { return sight.colour(formula, x, y, k); });
    }

    void expectHull(const std::string& variant, const Mesh& grown, const glm::dvec4& ink,
                    const Formula& formula) const {
        const Sight body(mesh, stage);
        Stage behind = stage;
        behind.faces = Faces::Back;
        const Sight hull(
            without(grown,
                    [](const Material& each) { return each.number("VRMC_materials_mtoon.outlineWidthMode") == 0; }),
            behind);
        expectReference("characters/" + variant + "/" + spec->name, [&](int x, int y, std::size_t k) {
            const auto shell = hull.hit(x, y, k);
            return shell && (!body.hit(x, y, k) || shell->depth <= body.hit(x, y, k)->depth)
                       ? ink
                       : body.colour(formula, x, y, k);
        });
    }

    const Case source = loadSuite(sourceDir / "shaders/characters.toml").cases.at(GetParam());
    const std::shared_ptr<const MeshSpec> spec = source.mesh;
    const glm::dmat4 turn = source.variant->scene.model.matrix();
    const std::shared_ptr<const Posed> posed = plan::Models().get(*spec, true, 0.5)->posed;
    Mesh mesh = posed->mesh;
    Stage stage{.eye = {{0, 0, 2.8}}, .light = glm::normalize(glm::dvec3(1, 0.6, 0.7))};
    const Formula plain = [this](const Shading& s) { return shown(cel(s.hit, s.d >= 0 ? 1 : 0)); };
};

TEST_P(Characters, CelAndHairMatchTheirFormulas) {
    const Sight sight(mesh, stage);
    expect("cel", sight, plain);
    expect("hair-highlight", sight, [&](const Shading& s) {
        const double facing = std::max(0.0, glm::dot(s.hit.normal, glm::normalize(s.light + s.view)));
        const double reach = 0.07 * facing * facing * (1 - 1.6 * std::abs(glm::fract(40 * s.hit.uv.x) - 0.5));
        const bool shines =
            materialAt(s.hit).name == "Hair" && s.d >= 0 && std::abs(s.hit.uv.y - 0.45 - 0.25 * s.view.y) <= reach;
        return shines ? shown(0.4 * cel(s.hit, 1) + 0.6) : plain(s);
    });
}

TEST_P(Characters, BrowsShowThroughHair) {
    const Sight sight(mesh, stage);
    const Sight bald(without(mesh, [](const Material& each) { return each.name == "Hair"; }), stage);
    int hidden = 0;
    expectReference("characters/brows-through-hair/" + spec->name, [&](int x, int y, std::size_t k) {
        const bool isBrow = bald.hit(x, y, k) && materialAt(*bald.hit(x, y, k)).name == "Brows";
        hidden += int(isBrow && materialAt(*sight.hit(x, y, k)).name == "Hair");
        return (isBrow ? bald : sight).colour(plain, x, y, k);
    });
    EXPECT_GT(hidden, 50);
}

TEST_P(Characters, TheFaceFollowsItsMap) {
    const Image map = loadImage(sourceDir / "shaders/textures/face.png");
    const auto limitAt = [&](glm::dvec2 uv) {
        const glm::dvec2 at = glm::clamp(glm::dvec2(uv.x, 1 - uv.y) * 128.0 - 0.5, 0.0, 126.999);
        const auto row = [&](int y) {
            return glm::mix<double>(map.at(int(at.x), y)[0], map.at(int(at.x) + 1, y)[0], glm::fract(at.x));
        };
        return glm::mix(row(int(at.y)), row(int(at.y) + 1), glm::fract(at.y)) / 255;
    };
    // The wave tilts the head by 7 degrees.
    const double tilt = glm::radians(GetParam() == 0 ? 7.0 : 0.0);
    for (const auto& [pose, light] : {std::pair("right", glm::dvec3(1, 0.6, 0.2)), {"left", {-1, 0.6, 0.9}}}) {
        stage.light = glm::normalize(light);
        const glm::dvec3 own = stage.light * glm::dmat3(turn);
        const double side = own.x * std::cos(tilt) + own.y * std::sin(tilt);
        const Sight sight(mesh, stage);
        expectReference(fmt::format("characters/face-shadow@pose={}/{}", pose, spec->name), [&](int x, int y,
                                                                                                std::size_t k) {
            // A texture filter rounds to a step of 1/255.
            const double angle = std::atan2(std::abs(side), own.z) / std::numbers::pi + (k % 2 == 0 ? 1 : -1) / 255.0;
            const auto face = [&](const Shading& s) {
                const glm::dvec2 uv(side < 0 ? 1 - s.hit.uv.x : s.hit.uv.x, s.hit.uv.y);
                return materialAt(s.hit).name == "Face" ? shown(cel(s.hit, angle <= limitAt(uv) ? 1 : 0)) : plain(s);
            };
            return sight.colour(face, x, y, k);
        });
    }
}

TEST_P(Characters, TheOutlineIsAsWideAsItIsPainted) {
    const std::shared_ptr<const Posed> rest = plan::Models().get(*spec, true, 0.5, {.keepsSkins = true})->posed;
    const std::vector<glm::vec3> directions = weldedNormals(rest->mesh);
    const std::vector<float>& joints = rest->mesh.channels.at("JOINTS_0").values;
    const std::vector<float>& weights = rest->mesh.channels.at("WEIGHTS_0").values;
    Mesh grown = mesh;
    for (std::size_t i = 0; i < 4 * directions.size(); ++i) {
        const glm::mat3 bend = glm::mat3(turn) * glm::mat3(rest->skins[0][std::size_t(joints[i])]);
        grown.positions[i / 4] += weights[i] * 0.028F * mesh.colors[i / 4].r * (bend * directions[i / 4]);
    }
    expectHull("outline-by-vertex", grown, rgb(0x261E34), plain);
}

TEST_P(Characters, VrmIsMToonWithItsOutline) {
    Mesh grown = mesh;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint32_t vertex = mesh.indices[i];
        const double width = materialAt({.firstIndex = i}).number("VRMC_materials_mtoon.outlineWidthFactor");
        grown.positions[vertex] = mesh.positions[vertex] + float(width) * glm::normalize(mesh.normals[vertex]);
    }
    expectHull("vrm", grown, shown({0.02, 0.015, 0.04}),
               [&](const Shading& s) { return shown(cel(s.hit, std::clamp((s.d + 0.1) / 0.2, 0.0, 1.0))); });
}

INSTANTIATE_TEST_SUITE_P(Clip, Characters, testing::Values(0, 1));

} // namespace
} // namespace toon
