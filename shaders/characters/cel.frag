#include "cel.glsl"

void main() { fragColor = vec4(toSrgb(cel(step(0.0, nDotL()))), 1.0); }
