#include "srgb.glsl"

in vec2 uv;
in vec2 headLight;

uniform vec3 litColor;
uniform vec3 shadeColor;
// How far round a light on the right can go, from 0 (ahead) to 1 (behind), before the texel is in shadow.
uniform sampler2D faceMap;

out vec4 fragColor;

void main() {
    float turn = headLight == vec2(0.0) ? 0.0 : atan(abs(headLight.x), headLight.y) / 3.14159265;
    float limit = texture(faceMap, vec2(headLight.x < 0.0 ? 1.0 - uv.x : uv.x, uv.y)).r;
    fragColor = vec4(toSrgb(turn <= limit ? litColor : shadeColor), 1.0);
}
