// What an instrumented stage calls. Each check goes on with a defined value, so that one fault does not cause the next.
precision highp float;
precision highp int;

// Of the sites above the floor, the lowest that this invocation has found at fault.
uniform float tb_floor;
float tb_site = 1e9;
vec2 tb_values = vec2(0.0);
bool tb_hasReadUnset = false;
vec4 tb_fragData[8];

// What a variable holds until it is set.
const float tb_unsetFloat = 1.2345678e-30;
const int tb_unsetInt = 1234567891;

void tb_note(int site, bvec4 bad, vec4 a, vec4 b) {
    if (any(bad) && !tb_hasReadUnset && float(site) > tb_floor && float(site) < tb_site) {
        tb_site = float(site);
        tb_values = bad.x ? vec2(a.x, b.x) : bad.y ? vec2(a.y, b.y) : bad.z ? vec2(a.z, b.z) : vec2(a.w, b.w);
    }
}

vec4 tb_unless(int site, bvec4 bad, vec4 a, vec4 otherwise) {
    tb_note(site, bad, a, a);
    return mix(a, otherwise, bad);
}

bvec4 tb_both(bvec4 a, bvec4 b) { return bvec4(vec4(a) * vec4(b)); }
bvec4 tb_either(bvec4 a, bvec4 b) { return bvec4(vec4(a) + vec4(b)); }

const vec4 tb_zero = vec4(0.0);
const vec4 tb_one = vec4(1.0);

vec4 tb_pow4(int site, vec4 a, vec4 b) {
    bvec4 bad = tb_either(lessThan(a, tb_zero), tb_both(equal(a, tb_zero), lessThanEqual(b, tb_zero)));
    tb_note(site, bad, a, b);
    return mix(pow(a, b), tb_zero, bad);
}

vec4 tb_smoothstep4(int site, vec4 a, vec4 b, vec4 c) {
    tb_note(site, greaterThanEqual(a, b), a, b);
    vec4 t = mix(clamp((c - a) / (b - a), 0.0, 1.0), step(a, c), equal(a, b));
    return t * t * (3.0 - 2.0 * t);
}

vec4 tb_sqrt4(int site, vec4 a) { return sqrt(tb_unless(site, lessThan(a, tb_zero), a, tb_zero)); }
vec4 tb_inversesqrt4(int site, vec4 a) { return inversesqrt(tb_unless(site, lessThanEqual(a, tb_zero), a, tb_one)); }
vec4 tb_log4(int site, vec4 a) { return log(tb_unless(site, lessThanEqual(a, tb_zero), a, tb_one)); }
vec4 tb_log24(int site, vec4 a) { return log2(tb_unless(site, lessThanEqual(a, tb_zero), a, tb_one)); }
vec4 tb_asin4(int site, vec4 a) { return asin(tb_unless(site, greaterThan(abs(a), tb_one), a, sign(a))); }
vec4 tb_acos4(int site, vec4 a) { return acos(tb_unless(site, greaterThan(abs(a), tb_one), a, sign(a))); }
vec4 tb_atan4(int site, vec4 a, vec4 b) { return atan(a, tb_unless(site, equal(abs(a) + abs(b), tb_zero), b, tb_one)); }
vec4 tb_divisor4(int site, vec4 a) { return tb_unless(site, equal(a, tb_zero), a, tb_one); }

vec4 tb_direction4(int site, vec4 a) { return tb_unless(site, bvec4(dot(a, a) == 0.0), a, tb_one); }

// 65504 is the largest half float.
vec4 tb_half4(int site, vec4 a) { return tb_unless(site, greaterThan(abs(a), vec4(65504.0)), a, sign(a)); }

int tb_index(int site, int index, int count) {
    tb_note(site, bvec4(index < 0 || index >= count), vec4(index), vec4(count));
    return clamp(index, 0, count - 1);
}

void tb_noteUnset(int site, bvec4 bad) {
    tb_note(site, bad, tb_zero, tb_zero);
    tb_hasReadUnset = tb_hasReadUnset || (any(bad) && float(site) <= tb_site);
}

vec4 tb_read4(int site, vec4 a) {
    bvec4 bad = equal(a, vec4(tb_unsetFloat));
    tb_noteUnset(site, bad);
    return mix(a, tb_zero, bad);
}

// A vector may be handed on with a part still unset.
vec4 tb_copy4(int site, vec4 a) { return a == vec4(tb_unsetFloat) ? tb_read4(site, a) : a; }

ivec4 tb_readInt4(int site, ivec4 a) {
    bvec4 bad = equal(a, ivec4(tb_unsetInt));
    tb_noteUnset(site, bad);
    return a * ivec4(not(bad));
}

// A bool has no value to spare, so a flag goes with it.
bool tb_readBool(int site, bool a, bool isSet) {
    tb_noteUnset(site, bvec4(!isSet));
    return a;
}

bool tb_setBool(bool a, out bool isSet) {
    isSet = true;
    return a;
}
