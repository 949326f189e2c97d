#include "shader/sanitizer/overloads.h"

#include "base/text.h"

#include <fmt/format.h>

#include <array>
#include <map>

namespace toon::sanitizer {
namespace {

// @ is the check, $ a type, and A, B and C its arguments widened to four components.
constexpr std::string_view unary = "$ @(int s, $ a) { return $(@4(s, A)); }";
constexpr std::string_view binary = "$ @(int s, $ a, $ b) { return $(@4(s, A, B)); }";
constexpr std::string_view unchecked = "$ @(int s, $ a) { return a; }";

struct Forms {
    std::string_view floats = unary;
    /// Further ones, for vectors alone.
    std::string_view vectors;
    std::string_view integers;
    std::string_view matrices;
};

Forms formsOf(const std::string& check) {
    constexpr std::string_view readInteger = "$ @(int s, $ a) { return $(tb_readInt4(s, ivec4(A))); }";
    constexpr std::string_view readMatrix =
        "$ @(int s, $ a) { for (int i = 0; i < N; ++i) a[i] = @(s, a[i]); return a; }";
    static const std::map<std::string, Forms> special{
        {"tb_pow", {binary}},
        {"tb_atan", {binary}},
        {"tb_smoothstep",
         {"$ @(int s, $ a, $ b, $ c) { return $(@4(s, A, B, C)); }",
          "$ @(int s, float a, float b, $ c) { return @(s, $(a), $(b), c); }"}},
        {"tb_divisor", {unary, {}, "$ @(int s, $ a) { return a + $(tb_divisor4(s, vec4(A)) - vec4(A)); }", unchecked}},
        {"tb_half", {unary, {}, unchecked, unchecked}},
        {"tb_squared", {"$ @(int s, $ a) { tb_half4(s, vec4(dot(a, a))); return a; }", {}, unchecked}},
        {"tb_distance", {"float @(int s, $ a, $ b) { tb_half4(s, vec4(dot(a - b, a - b))); return distance(a, b); }"}},
        {"tb_read", {unary, {}, readInteger, readMatrix}},
        {"tb_copy",
         {unary, {}, "$ @(int s, $ a) { return a == $(tb_unsetInt) ? $(tb_readInt4(s, ivec4(A))) : a; }", readMatrix}}};
    const auto found = special.find(check);
    return found == special.end() ? Forms() : found->second;
}

std::string filled(std::string_view form, const std::string& check, const std::string& type, std::size_t size) {
    constexpr std::array swizzles{"", ".xyxy", ".xyzx", ""};
    std::string text;
    for (const char letter : form) {
        const char argument = char(letter - 'A' + 'a');
        if (letter == '@' || letter == '$')
            text += letter == '@' ? check : type;
        else if (letter == 'N')
            text += std::to_string(size);
        else if (letter >= 'A' && letter <= 'C' && size == 1)
            text += fmt::format("{}vec4({})", type == "float" ? "" : "i", argument);
        else if (letter >= 'A' && letter <= 'C')
            text += fmt::format("{}{}", argument, swizzles[size - 1]);
        else
            text += letter;
    }
    return text + "\n";
}

} // namespace

std::string overloadsOf(const std::string& check) {
    const Forms forms = formsOf(check);
    std::string text;
    for (std::size_t size = 1; size <= 4; ++size) {
        const auto named = [&](const char* scalar, const char* vector) {
            return size == 1 ? scalar : vector + std::to_string(size);
        };
        text += filled(forms.floats, check, named("float", "vec"), size);
        text += filled(size > 1 ? forms.vectors : "", check, named("float", "vec"), size);
        text += filled(forms.integers, check, named("int", "ivec"), size) +
                filled(forms.integers, check, named("uint", "uvec"), size);
    }
    for (std::size_t shape = 0; shape < 9; ++shape)
        text += filled(forms.matrices, check, fmt::format("mat{}x{}", 2 + shape / 3, 2 + shape % 3), 2 + shape / 3);
    return text;
}

} // namespace toon::sanitizer
