#include "shader/engine_values.h"

namespace toon {

Uniforms engineUniforms(const Pass& pass, const Scene& scene, glm::ivec2 size, const glm::dvec4& bounds) {
    const View light = scene.light.shadow ? shadowView(scene) : lightView(scene, bounds);
    const Viewpoint from{pass.state.fromLight ? light : cameraView(scene), light, size};
    switch (pass.dialect) {
    case Dialect::ThreeJs: return threeJsUniforms(pass, scene, from);
    case Dialect::Cocos: return cocosUniforms(scene, from);
    default: return glslUniforms(scene, from);
    }
}

std::vector<float> rowsOf(const std::vector<glm::mat4>& joints) {
    std::vector<float> rows;
    for (const glm::mat4& joint : joints) {
        const glm::mat4 turned = glm::transpose(joint);
        rows.insert(rows.end(), glm::value_ptr(turned), glm::value_ptr(turned) + 12);
    }
    return rows;
}

Uniforms skinUniforms(Dialect dialect, const std::vector<glm::mat4>& joints) {
    switch (dialect) {
    case Dialect::ThreeJs: return threeJsSkin(joints);
    case Dialect::Cocos: return cocosSkin(joints);
    default: return {{"jointRows", dataUniform(rowsOf(joints), 3)}};
    }
}

std::map<std::string, std::string, std::less<>> inputsOf(const Pass& pass) {
    if (pass.dialect == Dialect::Cocos)
        return {{"a_position", "position"},    {"a_normal", "normal"},    {"a_texCoord", "uv"},
                {"a_texCoord1", "TEXCOORD_1"}, {"a_color", "color"},      {"a_tangent", "tangent"},
                {"a_joints", "JOINTS_0"},      {"a_weights", "WEIGHTS_0"}};
    std::map<std::string, std::string, std::less<>> inputs{{"texCoord", "uv"}, {"uv1", "TEXCOORD_1"}};
    for (const char* name : {"position", "normal", "uv", "color", "tangent", "weldedNormal"})
        inputs[name] = name;
    if (pass.dialect == Dialect::Glsl)
        inputs.insert({{"skinJoints", "JOINTS_0"}, {"skinWeights", "WEIGHTS_0"}});
    else
        inputs.insert({{"skinIndex", "JOINTS_0"},
                       {"skinWeight", "WEIGHTS_0"},
                       {"instanceMatrix", "instanceMatrix"},
                       {"instanceColor", "instanceColor"},
                       {"uv2", pass.quirks.secondUvIsUv2 ? "TEXCOORD_1" : "TEXCOORD_2"},
                       {"uv3", "TEXCOORD_3"}});
    return inputs;
}

} // namespace toon
