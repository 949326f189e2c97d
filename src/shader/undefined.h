#pragma once

#include <array>
#include <string_view>

namespace toon {

/// The kinds of operation whose result GLSL leaves open. `Nan` is no operation, but is waived like one.
enum class Undefined { Pow, Smoothstep, Sqrt, Log, Asin, Acos, Atan, Normalize, Division, Index, Unset, Overflow, Nan };
constexpr std::array<std::string_view, 13> undefinedNames{"pow",   "smoothstep", "sqrt",      "log",      "asin",
                                                          "acos",  "atan",       "normalize", "division", "index",
                                                          "unset", "overflow",   "nan"};

} // namespace toon
