#pragma once

#include "compare/scan.h"

#include <array>
#include <string>
#include <string_view>

namespace toon {

/// What kind of edit a difference looks like. `Unnamed` is for one that fits none clearly.
enum class Change { Unnamed, Size, Alpha, Colour, Moved, Softer, Sharper, Added, Lost, Scattered };
constexpr std::array<std::string_view, 10> changeNames{"unnamed", "size",    "alpha", "colour", "moved",
                                                       "softer",  "sharper", "added", "lost",   "scattered"};

struct NamedChange {
    Change kind = Change::Unnamed;
    /// In an artist's words, with the place.
    std::string text;
    Point where;
};

} // namespace toon
