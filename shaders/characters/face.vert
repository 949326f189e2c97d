#include <toonbench/skin.glsl>

in vec3 position;
in vec2 texCoord;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform vec3 lightDirection;
// Where the face looks while no joint is bent.
uniform vec3 faceForward;

out vec2 uv;
// The light as the head sees it: to the right of the picture, and ahead.
out vec2 headLight;

void main() {
    mat4 toWorld = modelMatrix * skinMatrix();
    vec3 forward = normalize(mat3(toWorld) * faceForward);
    vec3 right = normalize(mat3(toWorld) * cross(vec3(0.0, 1.0, 0.0), faceForward));
    headLight = vec2(dot(lightDirection, right), dot(lightDirection, forward));
    uv = texCoord;
    gl_Position = viewProjectionMatrix * toWorld * vec4(position, 1.0);
}
