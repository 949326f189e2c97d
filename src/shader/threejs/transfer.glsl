// Stands in for the colorspace_pars_fragment chunk where there is no copy of three.
vec4 LinearTransferOETF(vec4 c) { return c; }
vec4 sRGBTransferOETF(vec4 c) {
    vec3 curve = 1.055 * pow(max(c.rgb, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(12.92 * c.rgb, curve, greaterThan(c.rgb, vec3(0.0031308))), c.a);
}
vec4 sRGBTransferEOTF(vec4 c) {
    vec3 curve = pow((max(c.rgb, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(c.rgb / 12.92, curve, greaterThan(c.rgb, vec3(0.04045))), c.a);
}
