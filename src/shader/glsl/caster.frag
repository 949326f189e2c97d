// Draws a shadow map. A masked material casts only what is left of it.
#ifdef IS_MASKED
in vec2 uv;
uniform sampler2D baseColorTexture;
uniform vec4 baseColorFactor;
uniform float alphaCutoff;
#endif
out vec4 depth;

void main() {
#ifdef IS_MASKED
    if (texture(baseColorTexture, uv).a * baseColorFactor.a < alphaCutoff)
        discard;
#endif
    depth = vec4(gl_FragCoord.z);
}
