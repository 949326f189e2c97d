in vec3 worldNormal;

uniform vec3 lightDirection;
uniform sampler2D ramp;

out vec4 color;

void main() {
    float light = dot(normalize(worldNormal), lightDirection) * 0.5 + 0.5;
    color = texture(ramp, vec2(light, 0.5));
}
