in vec4 tb_vertexSite;
in vec2 tb_vertexValues;
// Added to this program's sites, so that those of all programs differ.
uniform float tb_base;
// 0 reports the site, and 1 and 2 the bits of its values.
uniform int tb_question;
// What lies behind a blended draw stays visible.
uniform bool tb_isBlended;
out vec4 tb_report;

void main() {
    tb_main();
    tb_checkOutputs();
    if (tb_vertexSite.x > 1e-3) {
        vec2 moments = tb_vertexSite.yz / tb_vertexSite.x;
        float site = floor(moments.x + 0.5);
        if (abs(moments.x - site) < 0.01 && abs(moments.y - site * site) < 0.5) {
            tb_site = site;
            tb_values = tb_vertexValues / tb_vertexSite.x;
        }
    }
    bool isAtFault = tb_site < 1e9;
    if (!isAtFault && tb_isBlended)
        discard;
    uint bits = tb_question == 0 ? uint(tb_base + tb_site) : floatBitsToUint(tb_question == 1 ? tb_values.x : tb_values.y);
    tb_report = isAtFault ? vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0 : vec4(0.0);
}
