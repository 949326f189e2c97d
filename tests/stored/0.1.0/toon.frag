// The default vertex shader also gives worldPosition and uv.
in vec3 worldNormal;

// toonbench sets this one. The others come from suite.toml.
uniform vec3 lightDirection;
uniform float levels;
uniform vec3 shadowColor;
uniform vec3 litColor;

out vec4 color;

void main() {
    float light = dot(normalize(worldNormal), lightDirection) * 0.5 + 0.5;
    float band = min(floor(light * levels), levels - 1.0) / (levels - 1.0);
    color = vec4(mix(shadowColor, litColor, band), 1.0);
}
