#pragma once

#include <array>
#include <string_view>

namespace toon {

enum class Filter { Nearest, Linear, Mipmap };
constexpr std::array<std::string_view, 3> filterNames{"nearest", "linear", "mipmap"};

enum class Wrap { Clamp, Repeat, Mirror };
constexpr std::array<std::string_view, 3> wrapNames{"clamp", "repeat", "mirror"};

/// How a texture is read, in all the detail that glTF has.
struct Sampling {
    enum class Mipmaps { None, Nearest, Linear };

    bool magnifiesLinearly = true;
    bool minifiesLinearly = true;
    Mipmaps mipmaps = Mipmaps::None;
    std::array<Wrap, 2> wrap{Wrap::Clamp, Wrap::Clamp};

    void setFilter(Filter filter) {
        magnifiesLinearly = minifiesLinearly = filter != Filter::Nearest;
        mipmaps = filter == Filter::Mipmap ? Mipmaps::Linear : Mipmaps::None;
    }
};

} // namespace toon
