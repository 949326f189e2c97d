varying float vHeight;

void main() { csm_DiffuseColor = vec4(0.9, 0.5 + 0.3 * step(0.0, vHeight), 0.2, 1.0); }
