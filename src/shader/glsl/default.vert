#include <toonbench/skin.glsl>

in vec3 position;
in vec3 normal;
in vec2 texCoord;
in vec4 color;
in vec4 tangent;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform mat3 normalMatrix;

out vec3 worldNormal;
out vec3 worldPosition;
out vec2 uv;
out vec4 vertexColor;
out vec4 worldTangent;

void main() {
#ifdef HAS_SKIN
    mat4 skin = skinMatrix();
    vec3 position = (skin * vec4(position, 1.0)).xyz;
    vec3 normal = mat3(skin) * normal;
    vec4 tangent = vec4(mat3(skin) * tangent.xyz, tangent.w);
#endif
    vec4 world = modelMatrix * vec4(position, 1.0);
    worldPosition = world.xyz;
    worldNormal = normalize(normalMatrix * normal);
    uv = texCoord;
    vertexColor = color;
    worldTangent = vec4(normalize(mat3(modelMatrix) * tangent.xyz), tangent.w);
    gl_Position = viewProjectionMatrix * world;
}
