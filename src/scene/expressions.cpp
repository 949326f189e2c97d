#include "scene/expressions.h"

#include <algorithm>

namespace toon {
namespace {

/// Its place among Expression::overrides, if others can override it.
std::optional<std::size_t> familyOf(std::string_view name) {
    const std::array<std::vector<std::string_view>, 3> families{{{"blink", "blinkLeft", "blinkRight"},
                                                                 {"lookUp", "lookDown", "lookLeft", "lookRight"},
                                                                 {"aa", "ih", "ou", "ee", "oh"}}};
    for (std::size_t i = 0; i < families.size(); ++i) {
        if (std::ranges::count(families[i], name) > 0)
            return i;
    }
    return {};
}

double outputOf(const Expression& expression, double weight) {
    return expression.isBinary ? double(weight > 0.5) : std::clamp(weight, 0.0, 1.0);
}

void moveUvs(const Expression::UvBind& bind, double weight, const Material& original, Material& material) {
    for (auto& [key, texture] : material.textures) {
        const glm::dmat3& rest = original.textures.at(key).mapping.transform;
        glm::dmat3& transform = texture.mapping.transform;
        for (int axis = 0; axis < 2 && !key.ends_with("matcapTexture"); ++axis) {
            const double length = glm::length(rest[axis]) * (rest[axis][axis] < 0 ? -1 : 1);
            transform[axis] +=
                weight * (bind.scale[axis] - length) * (length == 0 ? glm::dmat3(1)[axis] : rest[axis] / length);
            transform[2][axis] += weight * (bind.offset[axis] - rest[2][axis]);
        }
    }
}

} // namespace

void express(const std::vector<std::pair<const Expression*, double>>& weights, std::vector<Node>& nodes,
             std::vector<Material>& materials) {
    std::array<double, 3> left{1, 1, 1};
    for (const auto& [expression, weight] : weights) {
        const double output = outputOf(*expression, weight);
        for (std::size_t i = 0; i < left.size(); ++i) {
            const std::array taken{0.0, double(output > 0), output};
            left[i] -= familyOf(expression->name) == i ? 0 : taken[std::size_t(expression->overrides[i])];
        }
    }
    const std::vector<Material> originals = materials;
    for (const auto& [expression, given] : weights) {
        const auto family = familyOf(expression->name);
        double weight = outputOf(*expression, given) * (family ? std::max(0.0, left[*family]) : 1);
        weight = expression->isBinary ? std::floor(weight) : weight;
        for (const auto& [node, morph, share] : expression->morphs)
            nodes[node].weights[morph] += weight * share;
        for (const auto& [material, key, target] : expression->colours) {
            const auto rest = originals[material].factors.find(key);
            for (std::size_t i = 0;
                 rest != originals[material].factors.end() && i < std::min(rest->second.size(), target.size()); ++i)
                materials[material].factors[key][i] += weight * (target[i] - rest->second[i]);
        }
        for (const Expression::UvBind& bind : expression->uvs)
            moveUvs(bind, weight, originals[bind.material], materials[bind.material]);
    }
}

} // namespace toon
