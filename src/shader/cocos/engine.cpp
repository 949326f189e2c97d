#include "shader/engine_values.h"

namespace toon {
namespace {

Uniform four(double x, double y, double z, double w) {
    return valueOf(glm::dvec4(x, y, z, w));
}

void addShadow(const Shadow& shadow, const glm::dmat4& projection, Uniforms& uniforms) {
    const auto depthOf = [](const glm::dmat4& matrix) {
        return four(matrix[2][2], matrix[3][2], matrix[2][3], matrix[3][3]);
    };
    uniforms["cc_shadowProjDepthInfo"] = depthOf(projection);
    uniforms["cc_shadowInvProjDepthInfo"] = depthOf(glm::inverse(projection));
    uniforms["cc_shadowProjInfo"] =
        four(projection[0][0], projection[1][1], 1 / projection[0][0], 1 / projection[1][1]);
    uniforms["cc_shadowNFLSInfo"] = four(Shadow::clip.x, Shadow::clip.y, 0, 0);
    // The engine's bias is a distance towards the light.
    uniforms["cc_shadowWHPBInfo"] = four(shadow.size, shadow.size, 0, -shadow.bias * (Shadow::clip.y - Shadow::clip.x));
    uniforms["cc_shadowInfo"] = uniforms["cc_shadowWHPBInfo"];
    uniforms["cc_shadowLPNNInfo"] = four(0, 0, shadow.normalBias, 1);
    uniforms["cc_shadowColor"] = four(0, 0, 0, 1);
}

} // namespace

/// As the engine's PipelineUBO fills them on OpenGL, with HDR off and no fog.
Uniforms cocosUniforms(const Scene& scene, const Viewpoint& from) {
    const auto& [view, light, size] = from;
    const glm::dmat4 model = scene.model.matrix();
    const glm::dmat4 viewProjection = view.projection * view.view;
    constexpr double standardExposure = 1.0 / 38400;
    Uniforms uniforms{
        {"cc_matWorld", valueOf(model)},
        {"cc_matWorldIT", valueOf(glm::dmat4(forNormals(model)))},
        {"cc_matView", valueOf(view.view)},
        {"cc_matViewInv", valueOf(glm::inverse(view.view))},
        {"cc_matProj", valueOf(view.projection)},
        {"cc_matProjInv", valueOf(glm::inverse(view.projection))},
        {"cc_matViewProj", valueOf(viewProjection)},
        {"cc_matViewProjInv", valueOf(glm::inverse(viewProjection))},
        {"cc_matLightView", valueOf(light.view)},
        {"cc_matLightViewProj", valueOf(light.projection * light.view)},
        {"cc_cameraPos", valueOf(glm::dvec4(scene.camera.position, 3))},
        // The way the light travels.
        {"cc_mainLitDir", valueOf(glm::dvec4(-glm::normalize(scene.light.direction), scene.light.shadow ? 1 : 0))},
        {"cc_mainLitColor", valueOf(glm::dvec4(scene.light.color, 1))},
        {"cc_ambientSky", valueOf(glm::dvec4(scene.light.ambient, 1))},
        {"cc_ambientGround", valueOf(glm::dvec4(scene.light.ambient, 1))},
        {"cc_screenSize", valueOf(glm::dvec4(size, 1.0 / size))},
        {"cc_nativeSize", valueOf(glm::dvec4(size, 1.0 / size))},
        {"cc_viewPort", four(0, 0, size.x, size.y)},
        {"cc_screenScale", four(1, 1, 1, 1)},
        {"cc_surfaceTransform", four(0, 0, 1, 0)},
        {"cc_exposure", four(standardExposure, 1 / standardExposure, 0, 1 / standardExposure)},
        {"cc_nearFar", four(scene.camera.clip.x, scene.camera.clip.y, -1, 0)},
        // Fog that starts past the far plane.
        {"cc_fogBase", four(2 * scene.camera.clip.y, 3 * scene.camera.clip.y, 0, 0)}};
    for (const char* name : {"cc_fogColor", "cc_fogAdd", "cc_probeInfo", "cc_debug_view_mode", "cc_lightingMapUVParam",
                             "cc_localShadowBias"})
        uniforms[name] = four(0, 0, 0, 0);
    uniforms["cc_time"] = four(scene.time.value_or(0), 1.0 / 60, std::floor(60 * scene.time.value_or(0)), 0);
    addShadow(scene.light.shadow.value_or(Shadow()), light.projection, uniforms);
    return uniforms;
}

Uniforms cocosSkin(const std::vector<glm::mat4>& joints) {
    constexpr std::size_t columns = 256;
    const std::vector<float> rows = rowsOf(joints);
    // The engine keeps a matrix's columns, each with one part of the translation.
    std::vector<double> list(12 * std::max<std::size_t>(joints.size(), cocosUniformJoints));
    std::vector<float> texels(12 * columns);
    for (std::size_t joint = 0; joint < std::min(joints.size(), columns); ++joint) {
        for (std::size_t i = 0; i < 12; ++i) {
            const float value = rows[12 * joint + (i % 4 == 3 ? i : 4 * (i % 4) + i / 4)];
            list[12 * joint + i] = texels[4 * (i / 4 * columns + joint) + i % 4] = value;
        }
    }
    return {{"cc_joints", {std::move(list)}}, {"cc_realtimeJoint", dataUniform(std::move(texels), columns)}};
}

Uniforms lampUniforms(const Pass& pass, const Lamp& lamp) {
    // A further directional light is a ranged one with no bounds. Before 3.8 there is none, and a sphere far away does.
    constexpr double far = 1e4;
    const bool isOld = pass.quirks.hasOnlySphereAndSpot;
    const bool isDirectional = lamp.type == Lamp::Type::Directional;
    const bool isSpot = lamp.type == Lamp::Type::Spot;
    const double type = isOld ? double(isSpot) : (isDirectional ? 4 : (isSpot ? 2 : 3));
    const glm::dvec3 across = glm::normalize(
        glm::cross(lamp.direction, std::abs(lamp.direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0)));
    // A light that is larger than its distance falls off with the distance squared.
    const glm::dvec4 shape = isDirectional && !isOld ? glm::dvec4(across, 0)
                                                     : glm::dvec4(10 * far, lamp.range > 0 ? lamp.range : 10 * far,
                                                                  isSpot ? lamp.outerCosine() : 0, 0);
    return {
        {"cc_lightPos", valueOf(glm::dvec4(isDirectional ? lamp.direction * (isOld ? far : 0) : lamp.position, type))},
        {"cc_lightColor", valueOf(glm::dvec4(lamp.color, isDirectional && isOld ? far * far : 1))},
        {"cc_lightDir", valueOf(glm::dvec4(-lamp.direction, 0))},
        {"cc_lightSizeRangeAngle", valueOf(shape)},
        {"cc_lightBoundingSizeVS", four(far, far, far, 0)}};
}

} // namespace toon
