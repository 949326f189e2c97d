// <toonbench/lights.glsl>. Light 0 is the scene's `light`, and the others are its `lights`.
#pragma once

struct SceneLight {
    vec3 position;
    vec3 direction;
    vec3 color;
    float range;
    vec2 cone;
};
uniform SceneLight sceneLights[LIGHT_COUNT];

// In world space, towards the light; and what is left of its colour.
struct IncomingLight {
    vec3 direction;
    vec3 color;
};

IncomingLight lightAt(int index, vec3 position) {
    // Known to the compiler, so that each light costs only what its type needs.
    const int types[LIGHT_COUNT] = int[](LIGHT_TYPES);
    if (types[index] == 0)
        return IncomingLight(sceneLights[index].direction, sceneLights[index].color);
    vec3 offset = sceneLights[index].position - position;
    float squared = max(dot(offset, offset), 1e-12);
    vec3 direction = offset * inversesqrt(squared);
    float share = 1.0 / max(squared, 0.01);
    float range = sceneLights[index].range;
    if (range > 0.0) {
        float reach = squared / (range * range);
        float window = clamp(1.0 - reach * reach, 0.0, 1.0);
        share *= window * window;
    }
    if (types[index] == 2) {
        vec2 cone = sceneLights[index].cone;
        float inside = clamp((dot(direction, sceneLights[index].direction) - cone.x) / max(cone.y - cone.x, 1e-6), 0.0, 1.0);
        share *= inside * inside * (3.0 - 2.0 * inside);
    }
    return IncomingLight(direction, sceneLights[index].color * share);
}

// 1 where light 0 reaches, and 0 in its shadow.
#ifdef HAS_SHADOW
uniform highp sampler2DShadow sceneShadowMap;
uniform highp mat4 sceneShadowMatrix;
uniform vec2 sceneShadowBias;

float shadowAt(vec3 position, vec3 normal) {
    highp vec3 spot = (sceneShadowMatrix * vec4(position + normal * sceneShadowBias.y, 1.0)).xyz;
    spot.z += sceneShadowBias.x;
    return spot == clamp(spot, 0.0, 1.0) ? textureLod(sceneShadowMap, spot, 0.0) : 1.0;
}
#else
float shadowAt(vec3 position, vec3 normal) { return 1.0; }
#endif
