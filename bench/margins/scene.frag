// A toon shader with a dial for each kind of regression.
#include "lib/surface.glsl"

uniform sampler2D albedo;
uniform vec2 resolution;
uniform float feather;
uniform float featherScale;
uniform float edgeShift;
uniform float tint;
uniform float highlight;
uniform float shininess;
uniform float rim;
uniform float speck;
uniform float blue;
uniform float gain;

void main() {
    float h = halfLambert();
    h += edgeShift * length(vec2(dFdx(h), dFdy(h)));
    float reach = feather * featherScale;
    float middle = softStep(0.45 - reach, 0.45 + reach, h);
    float top = softStep(0.75 - reach, 0.75 + reach, h);
    vec3 color = mix(mix(vec3(0.3, 0.25, 0.5), vec3(0.62, 0.42, 0.44), middle), vec3(0.9, 0.62, 0.36), top);
    color = color * texture(albedo, uv).rgb + tint * (middle - top);
    color *= gain * vec3(1.0, 1.0, blue);
    color += rim * step(dot(surfaceNormal(), toCamera()), 0.4);
    color += highlight * step(0.5, blinnPhong(shininess));

    vec2 fromSpeck = gl_FragCoord.xy - floor(resolution * 0.5 + vec2(0.03, -0.13) * resolution.y);
    fragColor = vec4(all(lessThan(abs(fromSpeck), vec2(2.0))) ? color * (1.0 - speck) : color, 1.0);
}
