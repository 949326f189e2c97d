// MToon's hull. WIDTH_MODE 1 is in world units, and 2 a share of the picture's height.
#include <toonbench/skin.glsl>

in vec3 position;
in vec3 normal;
in vec2 texCoord;
in vec4 tangent;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix;
uniform float outlineWidth;
uniform sampler2D widthMap;
uniform mat3 widthMapTransform;

out vec3 worldNormal;
out vec3 worldPosition;
out vec2 uv;
out vec4 vertexColor;
out vec4 worldTangent;

void main() {
    mat4 skin = skinMatrix();
    worldPosition = (modelMatrix * skin * vec4(position, 1.0)).xyz;
    worldNormal = normalize(normalMatrix * mat3(skin) * normal);
    worldTangent = vec4(mat3(modelMatrix) * mat3(skin) * tangent.xyz, tangent.w);
    uv = texCoord;
    vertexColor = vec4(1.0);

    float width = outlineWidth * textureLod(widthMap, (widthMapTransform * vec3(uv, 1.0)).xy, 0.0).g;
#if defined(WIDTH_MODE) && WIDTH_MODE == 2
    width *= 2.0 * (viewProjectionMatrix * vec4(worldPosition, 1.0)).w / projectionMatrix[1][1];
#endif
    gl_Position = viewProjectionMatrix * vec4(worldPosition + width * worldNormal, 1.0);
    // Where the width is 0, the hull must lose against the surface that it lies in.
    gl_Position.z += 1e-6 * gl_Position.w;
}
