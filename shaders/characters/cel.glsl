#pragma once
#include "../lib/surface.glsl"
#include "srgb.glsl"

uniform vec3 litColor;
uniform vec3 shadeColor;

vec3 cel(float lit) { return mix(shadeColor, litColor, lit); }
