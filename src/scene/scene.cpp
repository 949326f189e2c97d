#include "scene/scene.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace toon {
namespace {

glm::dmat4 lookAt(const glm::dvec3& eye, const glm::dvec3& target) {
    const glm::dvec3 back = glm::normalize(eye - target);
    const bool vertical = std::abs(back.y) > 1 - 1e-12;
    return glm::lookAt(eye, target, vertical ? glm::dvec3(0, 0, -back.y) : glm::dvec3(0, 1, 0));
}

} // namespace

glm::dmat4 Transform::matrix() const {
    glm::dmat4 result = glm::translate(glm::dmat4(1), translate);
    for (int axis = 0; axis < 3; ++axis)
        result = glm::rotate(result, glm::radians(rotate[axis]), glm::dmat3(1)[axis]);
    return glm::scale(result, scale);
}

std::vector<Lamp> Scene::allLights() const {
    std::vector<Lamp> all{
        {.type = Lamp::Type::Directional, .direction = glm::normalize(light.direction), .color = light.color}};
    all.insert(all.end(), lamps.begin(), lamps.end());
    return all;
}

View shadowView(const Scene& scene) {
    const Shadow& shadow = *scene.light.shadow;
    return {lookAt(glm::normalize(scene.light.direction) * shadow.distance, glm::dvec3(0)),
            glm::ortho(-shadow.extent, shadow.extent, -shadow.extent, shadow.extent, Shadow::clip.x, Shadow::clip.y)};
}

View cameraView(const Scene& scene) {
    const Camera& camera = scene.camera;
    return {
        lookAt(camera.position, camera.target),
        glm::perspective(glm::radians(camera.fov), double(scene.size.x) / scene.size.y, camera.clip.x, camera.clip.y)};
}

View lightView(const Scene& scene, const glm::dvec4& bounds) {
    const glm::dvec3 centre = scene.model.matrix() * glm::dvec4(glm::dvec3(bounds), 1);
    const glm::dvec3 scale = glm::abs(scene.model.scale);
    const double radius = 1.05 * bounds.w * std::max({scale.x, scale.y, scale.z});
    return {lookAt(centre + glm::normalize(scene.light.direction) * radius, centre),
            glm::ortho(-radius, radius, -radius, radius, 0.0, 2 * radius)};
}

} // namespace toon
