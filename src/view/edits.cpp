#include "view/edits.h"

#include "base/text.h"
#include "image/image.h"
#include "shader/tokens.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace toon {
namespace {

glm::dvec3 turned(const glm::dvec3& vector, const glm::dvec2& degrees) {
    if (degrees == glm::dvec2(0))
        return vector;
    const double length = glm::length(vector);
    const double yaw = std::atan2(vector.x, vector.z) + glm::radians(degrees.x);
    const double pitch = std::clamp(std::asin(vector.y / length) + glm::radians(degrees.y), -1.55, 1.55);
    return length * glm::dvec3(std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw));
}

std::string listOf(const std::vector<double>& numbers) {
    std::vector<std::string> parts;
    parts.reserve(numbers.size());
    for (const double number : numbers)
        parts.push_back(fmt::format("{:.6g}", number));
    return parts.size() == 1 ? parts[0] : "[" + join(parts, ", ") + "]";
}

std::string listOf(const glm::dvec3& vector) {
    return listOf(std::vector{vector.x, vector.y, vector.z});
}

} // namespace

Case Edits::applyTo(const Case& source) const {
    Case edited = source.with([&](Variant& variant) {
        Camera& camera = variant.scene.camera;
        camera.position = camera.target + turned(camera.position - camera.target, orbit) * zoom;
        variant.scene.light.direction = turned(variant.scene.light.direction, lightTurn);
        variant.scene.time = time ? time : variant.scene.time;
        variant.isolated = isolated;
        const auto own = uniforms.find(variant.fullName());
        if (own == uniforms.end())
            return;
        for (PassSpec& pass : variant.passes) {
            for (auto& [name, uniform] : pass.uniforms) {
                const auto edit = own->second.find(name);
                if (edit == own->second.end() || edit->second.size() != uniform.numbers.size())
                    continue;
                const std::vector<double>& value = edit->second;
                uniform.numbers = value;
                if (uniform.texture)
                    uniform = colourUniform({value[0], value[1], value[2], value[3]}, uniform.place);
            }
        }
    });
    auto mesh = std::make_shared<MeshSpec>(*source.mesh);
    mesh->posing.clip = clip.value_or(mesh->posing.clip);
    edited.mesh = std::move(mesh);
    return edited;
}

Uniforms editableUniforms(const Variant& variant) {
    Uniforms all;
    for (const PassSpec& pass : variant.passes)
        all.insert(pass.uniforms.begin(), pass.uniforms.end());
    std::erase_if(all, [](const auto& entry) { return entry.second.numbers.empty() || entry.second.material; });
    return all;
}

std::string toToml(const Variant& variant) {
    const Scene& scene = variant.scene;
    std::string text = fmt::format("camera.position = {}\nlight.direction = {}\n", listOf(scene.camera.position),
                                   listOf(scene.light.direction));
    text += scene.time ? fmt::format("time = {:.6g}\n", *scene.time) : "";
    for (const auto& [name, uniform] : editableUniforms(variant)) {
        Pixel colour{};
        for (std::size_t i = 0; uniform.texture && i < 4; ++i)
            colour[i] = std::uint8_t(std::lround(255 * std::clamp(uniform.numbers[i], 0.0, 1.0)));
        text += fmt::format("uniforms.{} = {}\n", isIdentifier(name) ? name : '"' + name + '"',
                            uniform.texture ? '"' + hexColour(colour) + '"' : listOf(uniform.numbers));
    }
    return text;
}

} // namespace toon
