#include "shader/engine_values.h"

namespace toon {
namespace {

/// Each version's structs have some of these members.
void addLights(const Scene& scene, const Viewpoint& from, const Quirks& quirks, Uniforms& uniforms) {
    const Shadow shadow = scene.light.shadow.value_or(Shadow());
    const Uniforms ofShadow{{"shadowIntensity", {{1}}},
                            {"shadowBias", {{shadow.bias}}},
                            {"shadowNormalBias", {{shadow.normalBias}}},
                            {"shadowRadius", {{1}}},
                            {"shadowMapSize", valueOf(glm::dvec2(shadow.size))},
                            {"shadowCameraNear", {{Shadow::clip.x}}},
                            {"shadowCameraFar", {{Shadow::clip.y}}}};
    std::array<int, 3> counts{};
    for (const Lamp& lamp : scene.allLights()) {
        const std::string_view kind = Lamp::typeNames[std::size_t(lamp.type)];
        const int index = counts[std::size_t(lamp.type)]++;
        Uniforms members{
            {"direction", valueOf(glm::normalize(glm::dmat3(from.view.view) * lamp.direction))},
            {"position", valueOf(glm::dvec3(from.view.view * glm::dvec4(lamp.position, 1)))},
            {"color", valueOf(quirks.lightScale * lamp.color)},
            {"distance", {{lamp.range}}},
            {"decay", {{quirks.hasLegacyLights && lamp.range == 0 ? 0.0 : 2.0}}},
            {"coneCos", {{lamp.outerCosine()}}},
            {"penumbraCos", {{lamp.innerCosine()}}},
            {"shadow", {{double(scene.light.shadow && lamp.type == Lamp::Type::Directional && index == 0)}}}};
        members.insert(ofShadow.begin(), ofShadow.end());
        for (auto& [member, value] : members)
            uniforms[fmt::format("{}Lights[{}].{}", kind, index, member)] = std::move(value);
        for (const auto& [member, value] : ofShadow)
            uniforms[fmt::format("{}LightShadows[{}].{}", kind, index, member)] = value;
        // Only the first light casts. For a shader that asks about another, every point lies outside its map.
        const bool isFirst = lamp.type == Lamp::Type::Directional && index == 0;
        const glm::dmat4 outside(glm::dvec4(0), glm::dvec4(0), glm::dvec4(0), glm::dvec4(2, 2, 2, 1));
        uniforms[fmt::format("{}ShadowMatrix[{}]", kind, index)] =
            valueOf(isFirst ? shadowMatrix(from.light) : outside);
    }
}

} // namespace

Uniforms threeJsUniforms(const Pass& pass, const Scene& scene, const Viewpoint& from) {
    // The camera and the quad of three.js's own ShaderPass.
    const bool isQuad = pass.state.fullscreen;
    const View view = isQuad ? View{glm::dmat4(1), glm::ortho(-1.0, 1.0, -1.0, 1.0, 0.0, 1.0)} : from.view;
    const glm::dmat4 model = isQuad ? glm::dmat4(1) : scene.model.matrix();
    Uniforms uniforms{{"modelMatrix", valueOf(model)},
                      {"viewMatrix", valueOf(view.view)},
                      {"modelViewMatrix", valueOf(view.view * model)},
                      {"projectionMatrix", valueOf(view.projection)},
                      {"normalMatrix", valueOf(forNormals(view.view * model))},
                      {"cameraPosition", valueOf(isQuad ? glm::dvec3(0) : scene.camera.position)},
                      {"isOrthographic", {{double(isQuad || pass.state.fromLight)}}},
                      {"receiveShadow", {{double(scene.light.shadow.has_value())}}},
                      {"ambientLightColor", valueOf(pass.quirks.lightScale * scene.light.ambient)},
                      {"lightProbe", {std::vector<double>(27)}},
                      {"resolution", {.numbers = {from.size.x, from.size.y, 1, 1}, .trimmable = true}},
                      {"time", {{scene.time.value_or(0)}}}};
    addLights(scene, {view, from.light, from.size}, pass.quirks, uniforms);
    return uniforms;
}

Uniforms threeJsSkin(const std::vector<glm::mat4>& joints) {
    const int side = 4 * int(std::ceil(std::sqrt(4.0 * double(joints.size())) / 4));
    const float* first = glm::value_ptr(joints.front());
    std::vector<float> texels(first, first + 16 * joints.size());
    texels.resize(4 * std::size_t(side) * std::size_t(side));
    return {{"bindMatrix", valueOf(glm::dmat4(1))},
            {"bindMatrixInverse", valueOf(glm::dmat4(1))},
            {"boneTextureSize", {{double(side)}}},
            {"boneTexture", dataUniform(std::move(texels), side)}};
}

} // namespace toon
