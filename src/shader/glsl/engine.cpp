#include "shader/engine_values.h"

namespace toon {

Uniforms glslUniforms(const Scene& scene, const Viewpoint& from) {
    const auto& [view, light, size] = from;
    const glm::dmat4 model = scene.model.matrix();
    Uniforms uniforms{{"modelMatrix", valueOf(model)},
                      {"viewMatrix", valueOf(view.view)},
                      {"projectionMatrix", valueOf(view.projection)},
                      {"viewProjectionMatrix", valueOf(view.projection * view.view)},
                      {"normalMatrix", valueOf(forNormals(model))},
                      {"lightViewProjectionMatrix", valueOf(light.projection * light.view)},
                      {"lightDirection", valueOf(glm::normalize(scene.light.direction))},
                      {"lightColor", valueOf(scene.light.color)},
                      {"ambientColor", valueOf(scene.light.ambient)},
                      {"cameraPosition", valueOf(scene.camera.position)},
                      {"resolution", valueOf(size)},
                      {"time", {{scene.time.value_or(0)}}},
                      {"sceneShadowMatrix", valueOf(shadowMatrix(light))}};
    const Shadow shadow = scene.light.shadow.value_or(Shadow());
    uniforms["sceneShadowBias"] = {{shadow.bias, shadow.normalBias}};
    std::size_t index = 0;
    for (const Lamp& lamp : scene.allLights()) {
        const std::string name = fmt::format("sceneLights[{}].", index++);
        uniforms[name + "position"] = valueOf(lamp.position);
        uniforms[name + "direction"] = valueOf(lamp.direction);
        uniforms[name + "color"] = valueOf(lamp.color);
        uniforms[name + "range"] = {{lamp.range}};
        uniforms[name + "cone"] = {{lamp.outerCosine(), lamp.innerCosine()}};
    }
    return uniforms;
}

} // namespace toon
