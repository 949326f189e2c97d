#pragma once

#include "scene/sampling.h"

#include <array>
#include <cstdint>
#include <string_view>

// The words for fixed-function state that suites, effects and frame plans share.
namespace toon {

enum class Api { Gl, Gles };
constexpr std::array<std::string_view, 2> apiNames{"gl", "gles"};

enum class Cull { Back, Front, None };
constexpr std::array<std::string_view, 3> cullNames{"back", "front", "none"};

/// In the order of OpenGL's constants.
enum class DepthTest { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
constexpr std::array<std::string_view, 8> depthTestNames{"never",   "less",      "equal",         "less_equal",
                                                         "greater", "not_equal", "greater_equal", "always"};

struct Blend {
    enum class Factor {
        Zero,
        One,
        SrcColor,
        OneMinusSrcColor,
        SrcAlpha,
        OneMinusSrcAlpha,
        DstAlpha,
        OneMinusDstAlpha,
        DstColor,
        OneMinusDstColor,
        SrcAlphaSaturate
    };
    static constexpr std::array<std::string_view, 11> factorNames{"zero",
                                                                  "one",
                                                                  "src_color",
                                                                  "one_minus_src_color",
                                                                  "src_alpha",
                                                                  "one_minus_src_alpha",
                                                                  "dst_alpha",
                                                                  "one_minus_dst_alpha",
                                                                  "dst_color",
                                                                  "one_minus_dst_color",
                                                                  "src_alpha_saturate"};
    enum class Operation { Add, Subtract, ReverseSubtract, Min, Max };
    static constexpr std::array<std::string_view, 5> operationNames{"add", "sub", "rev_sub", "min", "max"};

    struct Equation {
        Factor source = Factor::One;
        Factor destination = Factor::Zero;
        Operation operation = Operation::Add;

        bool operator==(const Equation&) const = default;
    };
    Equation color;
    Equation alpha;

    bool operator==(const Blend&) const = default;
};

enum class Format { Rgba8, Rgba16f, Rgba32f, Rg16f, Rg32f, R32f, Depth, DepthStencil };
/// Those that a suite can name.
constexpr std::array<std::string_view, 7> formatNames{"rgba8", "rgba16f", "rgba32f", "rg16f", "rg32f", "r32f", "depth"};

struct Stencil {
    enum class Action { Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap };
    static constexpr std::array<std::string_view, 8> actionNames{"keep", "zero",   "replace",   "incr",
                                                                 "decr", "invert", "incr_wrap", "decr_wrap"};

    DepthTest test = DepthTest::Always;
    std::uint8_t reference = 0;
    std::uint8_t readMask = 255;
    std::uint8_t writeMask = 255;
    Action onFail = Action::Keep;
    Action onDepthFail = Action::Keep;
    Action onPass = Action::Keep;

    bool operator==(const Stencil&) const = default;
};

} // namespace toon
