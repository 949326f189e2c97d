#include "cel.glsl"

// Along v, which runs from the tips to the crown.
uniform float height;
uniform float thickness;
uniform float strands;

void main() {
    float lit = step(0.0, nDotL());
    // A ring that slides as the camera rises, and that each strand cuts to a point.
    float ring = height + 0.25 * toCamera().y;
    float strand = abs(fract(uv.x * strands) - 0.5) * 2.0;
    float facing = saturate(dot(surfaceNormal(), normalize(lightDirection + toCamera())));
    float shine = lit * step(abs(uv.y - ring), thickness * facing * facing * (1.0 - 0.8 * strand));
    fragColor = vec4(toSrgb(mix(cel(lit), vec3(1.0), 0.6 * shine)), 1.0);
}
