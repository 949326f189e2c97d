varying float vHeight;

void main() {
    csm_Position = position + 0.05 * normal * sin(9.0 * position.x);
    vHeight = position.y;
}
