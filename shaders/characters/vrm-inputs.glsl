// What a glTF material says of a pixel.
#pragma once

#ifndef ALPHA_MODE
#define ALPHA_MODE 0
#endif

in vec3 worldNormal;
in vec3 worldPosition;
in vec2 uv;
in vec4 vertexColor;
in vec4 worldTangent;

uniform vec4 baseColor;
uniform sampler2D baseMap;
uniform mat3 baseMapTransform;
uniform float alphaCutoff;
uniform sampler2D normalMap;
uniform mat3 normalMapTransform;
uniform float normalScale;
uniform vec3 emissiveColor;
uniform sampler2D emissiveMap;
uniform mat3 emissiveMapTransform;
uniform float emissiveStrength;
uniform float emissiveMultiplier;

vec4 sampled(sampler2D map, mat3 transform, vec2 at) { return texture(map, (transform * vec3(at, 1.0)).xy); }

vec3 normalAt(vec2 at) {
    vec3 normal = normalize(worldNormal);
#ifdef NORMAL_MAP
    vec3 bent = sampled(normalMap, normalMapTransform, at).xyz * 2.0 - 1.0;
    vec3 tangent = normalize(worldTangent.xyz);
    normal = normalize(normalScale * (bent.x * tangent + bent.y * worldTangent.w * cross(normal, tangent)) + bent.z * normal);
#endif
#ifdef OUTLINE
    return normal;
#else
    return gl_FrontFacing ? normal : -normal;
#endif
}

vec3 emissionAt(vec2 at) {
    vec3 emission = emissiveColor * emissiveStrength * emissiveMultiplier;
#ifdef EMISSIVE_MAP
    emission *= sampled(emissiveMap, emissiveMapTransform, at).rgb;
#endif
    return emission;
}
