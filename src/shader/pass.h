#pragma once

#include "shader/source.h"
#include "shader/uniform.h"

namespace toon {

enum class Dialect { Glsl, ThreeJs, Cocos };
constexpr std::array<std::string_view, 3> dialectNames{"glsl", "threejs", "cocos"};

/// The target that becomes the case's picture.
constexpr std::string_view frameTarget = "frame";

/// What a pass draws, to where, and with which fixed-function state.
struct PassState {
    bool fullscreen = false;
    bool fromLight = false;
    std::vector<std::string> outputs{std::string(frameTarget)};
    /// Empty for the depth buffer that goes with the first output.
    std::string depth;
    Cull cull = Cull::Back;
    bool clockwiseFront = false;
    DepthTest depthTest = DepthTest::LessEqual;
    bool depthWrite = true;
    std::optional<Blend> blend;
    int repeat = 1;
    /// A uniform whose value sets `repeat`: as often as 1 doubles to reach past it.
    std::string halving;
};

struct Define {
    /// Empty for `false`.
    std::optional<std::string> value;
    Place place;
};
using Defines = std::map<std::string, Define, std::less<>>;

/// What a Cocos material sets for one pass of its effect.
struct MaterialPass {
    Place place;
    Defines defines;
    Uniforms uniforms;
};

/// A pass as a suite gives it. A Cocos effect stands for all the passes of its technique.
struct PassSpec {
    std::string name = "shade";
    Place place;
    Dialect dialect = Dialect::Glsl;
    fs::path vertex;
    fs::path fragment;
    fs::path effect;
    std::string technique;
    std::string program;
    /// By the pass's index in the technique.
    std::map<std::size_t, MaterialPass> material;
    std::vector<fs::path> include;
    Defines defines;
    Uniforms uniforms;
    PassState state;
};

/// A pass in plain GLSL.
struct Pass {
    std::string name;
    Place place;
    Dialect dialect = Dialect::Glsl;
    Source vertex;
    Source fragment;
    Uniforms uniforms;
    PassState state;
    /// The shaders may use the spellings of GLSL 1.
    bool takesOldSpellings = false;
};

/// The language to translate to.
struct GlslTarget {
    Api api = Api::Gl;
    /// Lowers every fragment shader's precision, as a phone would.
    bool forceMediump = false;
};

} // namespace toon
