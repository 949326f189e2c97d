#pragma once

#include "base/files.h"
#include "shader/state.h"

#include <glm/vec4.hpp>

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace toon {

struct RampStop {
    double position = 0;
    glm::dvec4 color{};
};

/// What a sampler reads: image files, a ramp, a pass's target, or numbers.
struct TextureSpec {
    /// One image, the six faces of a cube, or the layers of an array or volume.
    std::vector<fs::path> files;
    std::vector<RampStop> stops;
    /// A ramp holds each stop's colour up to the next stop, instead of blending.
    bool stepped = false;
    int width = 256;
    /// Above 0, the ramp is cut into this many equal, flat bands, from its first colour to its last.
    int bands = 0;
    /// A define that gives `bands`.
    std::string bandsDefine;
    std::string target;
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Clamp;
    /// The suite chose the filter or the wrap, so an effect's own sampler does not apply.
    bool hasOwnSampling = false;
    /// Texels are sRGB, and are decoded to linear when read.
    bool srgb = false;
    /// RGBA, in rows of `width`.
    std::vector<float> floats;
};

/// A value that each part takes from its own material.
struct MaterialRead {
    /// One of a Material's. Empty for the base colour: its texture times its factor.
    std::string key;
    /// Over what the model's file says of a texture.
    std::optional<Filter> filter;
    std::optional<Wrap> wrap;
    std::optional<bool> isSrgb;
};

/// A value as written. It takes its type from the program that reads it.
struct Uniform {
    std::vector<double> numbers;
    std::optional<TextureSpec> texture;
    /// The numbers are RGBA or XYZW, and a shorter type takes the leading ones.
    bool trimmable = false;
    /// Empty for a value that the user did not write.
    Place place;
    /// With this, the members above serve a material that has no such value.
    std::optional<MaterialRead> material;
    /// It is a colour that needs no decoding.
    bool isLinear = false;
};

/// Struct members and array elements go by their GLSL names: "lights[0].color".
using Uniforms = std::map<std::string, Uniform, std::less<>>;

/// "#RGB", "#RRGGBB", "#RRGGBBAA", or a plain texture's name: white, black, grey, normal. Bytes over 255, as stored.
std::optional<glm::dvec4> parseColour(std::string_view text);

/// Serves a vector, or a sampler as one texel.
Uniform colourUniform(const glm::dvec4& colour, const Place& place);

/// "lights" for "lights[0].color".
std::string_view rootName(std::string_view name);

} // namespace toon
