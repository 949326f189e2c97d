#include <toonbench/skin.glsl>

in vec3 position;
in vec3 weldedNormal;
// Red is the share of the width that the artist painted.
in vec4 color;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform float width;

void main() {
    gl_Position = viewProjectionMatrix * modelMatrix * skinMatrix() * vec4(position + weldedNormal * width * color.r, 1.0);
}
