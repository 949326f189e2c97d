// VRMC_materials_mtoon 1.0, with KHR_materials_unlit and plain diffuse light for a model's other materials.
#include <toonbench/lights.glsl>
#include "../lib/maths.glsl"
#include "srgb.glsl"
#include "vrm-inputs.glsl"

uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform vec3 ambientColor;
uniform float time;

out vec4 fragColor;

float shadowOf(int light) { return light == 0 ? shadowAt(worldPosition, normalize(worldNormal)) : 1.0; }

#ifdef MTOON
uniform vec3 shadeColor;
uniform sampler2D shadeMap;
uniform mat3 shadeMapTransform;
uniform float shadingShift;
uniform sampler2D shiftMap;
uniform mat3 shiftMapTransform;
uniform float shiftScale;
uniform float toony;
uniform vec3 matcapColor;
uniform sampler2D matcapMap;
uniform mat3 matcapMapTransform;
uniform vec3 rimColor;
uniform float rimPower;
uniform float rimLift;
uniform sampler2D rimMap;
uniform mat3 rimMapTransform;
uniform float rimLightingMix;
uniform vec3 outlineColor;
uniform float outlineLightingMix;
uniform float scrollX;
uniform float scrollY;
uniform float spin;
uniform sampler2D animationMask;
uniform mat3 animationMaskTransform;

// The specification's v runs downwards, and ours upwards.
vec2 surfaceUv() {
    float seconds = time;
#ifdef ANIMATION_MASK
    seconds *= sampled(animationMask, animationMaskTransform, uv).b;
#endif
    float c = cos(spin * seconds);
    float s = sin(spin * seconds);
    return mat2(c, s, -s, c) * (uv - 0.5) + 0.5 + vec2(scrollX, -scrollY) * seconds;
}

vec3 rimAt(vec2 at, vec3 normal) {
    vec3 view = normalize(cameraPosition - worldPosition);
    vec3 rim = rimColor * safePow(saturate(1.0 - dot(normal, view) + rimLift), max(rimPower, 1e-5));
#ifdef MATCAP
    vec3 ahead = mat3(viewMatrix) * view;
    vec3 across = normalize(vec3(ahead.z, 0.0, -ahead.x));
    vec2 spot = mat3(viewMatrix) * normal * mat2x3(across, cross(ahead, across)) * 0.495 + 0.5;
    rim += matcapColor * sampled(matcapMap, matcapMapTransform, spot).rgb;
#endif
#ifdef RIM_MAP
    rim *= sampled(rimMap, rimMapTransform, at).rgb;
#endif
    return rim;
}

vec3 shaded(vec3 base, vec2 at) {
    vec3 normal = normalAt(at);
    vec3 shade = shadeColor * sampled(shadeMap, shadeMapTransform, at).rgb;
    float shift = shadingShift;
#ifdef SHIFT_MAP
    shift += shiftScale * sampled(shiftMap, shiftMapTransform, at).r;
#endif
    vec3 color = ambientColor * base;
    vec3 allLight = ambientColor;
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        IncomingLight light = lightAt(i, worldPosition);
        float lit = saturate((dot(normal, light.direction) + shift + 1.0 - toony) / max(2.0 - 2.0 * toony, 1e-5));
        color += mix(shade, base, lit * shadowOf(i)) * light.color;
        allLight += light.color;
    }
    color += rimAt(at, normal) * mix(vec3(1.0), allLight, rimLightingMix) + emissionAt(at);
#ifdef OUTLINE
    color = outlineColor * mix(vec3(1.0), color, outlineLightingMix);
#endif
    return color;
}
#else
vec2 surfaceUv() { return uv; }

vec3 shaded(vec3 base, vec2 at) {
#ifdef UNLIT
    return base;
#else
    vec3 normal = normalAt(at);
    vec3 allLight = ambientColor;
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        IncomingLight light = lightAt(i, worldPosition);
        allLight += max(dot(normal, light.direction), 0.0) * shadowOf(i) * light.color;
    }
    return base * allLight + emissionAt(at);
#endif
}
#endif

void main() {
    vec2 at = surfaceUv();
    vec4 base = baseColor * sampled(baseMap, baseMapTransform, at);
#ifndef MTOON
    base *= vertexColor;
#endif
    // Textures are read before the discard, which would leave their derivatives undefined.
    fragColor = vec4(toSrgb(shaded(base.rgb, at)), ALPHA_MODE == 2 ? base.a : 1.0);
#if ALPHA_MODE == 1
    if (base.a < alphaCutoff)
        discard;
#endif
}
