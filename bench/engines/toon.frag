#include <common>
struct Lamp { vec3 direction; vec3 color; };
uniform Lamp directionalLights[NUM_DIR_LIGHTS];
uniform vec3 ambientLightColor;
uniform vec3 albedo;
varying vec3 vNormal;
varying vec2 vUv;

void main() {
    vec3 light;
    for (int i = 0; i < NUM_DIR_LIGHTS; i++)
        light += directionalLights[i].color * ceil(3.0 * saturate(dot(normalize(vNormal), directionalLights[i].direction))) / 3.0;
    gl_FragColor = vec4(albedo * (light + ambientLightColor) * RECIPROCAL_PI * (1.0 + 0.5 * step(0.5, fract(6.0 * vUv.x))), 1.0);
    #ifdef TONE_MAPPING
    gl_FragColor.rgb = toneMapping(gl_FragColor.rgb);
    #endif
    gl_FragColor = linearToOutputTexel(gl_FragColor);
}
