// Interpolated, these give the site wherever a triangle's faulty corners agree on it.
out vec4 tb_vertexSite;
out vec2 tb_vertexValues;

void main() {
    tb_main();
    tb_checkOutputs();
    bool isAtFault = tb_site < 1e9;
    tb_vertexSite = isAtFault ? vec4(1.0, tb_site, tb_site * tb_site, 0.0) : vec4(0.0);
    tb_vertexValues = tb_values;
}
