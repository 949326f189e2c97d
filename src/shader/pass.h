#pragma once

#include "scene/material.h"
#include "scene/scene.h"
#include "shader/source.h"
#include "shader/uniform.h"

#include <set>

namespace toon {

enum class Dialect { Glsl, ThreeJs, Cocos };
constexpr std::array<std::string_view, 3> dialectNames{"glsl", "threejs", "cocos"};

/// The target that becomes the case's picture.
constexpr std::string_view frameTarget = "frame";

/// The targets of `light.shadow`. Each engine reads one of them.
constexpr std::string_view shadowDepth = "@shadow-depth";
constexpr std::string_view shadowColours = "@shadow-colours";
constexpr std::string_view shadowFloats = "@shadow-floats";

/// Past this many joints, Cocos takes them from a texture.
constexpr std::size_t cocosUniformJoints = 64;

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
    /// For front faces, then back faces.
    std::optional<std::array<Stencil, 2>> stencil;
    std::array<bool, 4> colourMask{true, true, true, true};
    /// Times the depth's slope, and in its smallest steps.
    glm::vec2 depthBias{0};
    /// In place of `depthWrite`, each part's material says.
    bool depthWriteByMaterial = false;
};

/// Which of a model's parts a pass draws. Each member that is not empty must hold.
struct PartFilter {
    /// Patterns for the names of materials.
    std::vector<std::string> materials;
    std::vector<Material::Alpha> alpha;
    /// A key that the material has, and that is not 0.
    std::string has;
    Place place;
};

/// What a three.js program sets on its renderer and its material. Unset, each is the default of the user's version.
struct ThreeSettings {
    static constexpr std::array<std::string_view, 9> builtinNames{
        "MeshToonMaterial",   "MeshBasicMaterial",    "MeshLambertMaterial",  "MeshPhongMaterial", "MeshMatcapMaterial",
        "MeshNormalMaterial", "MeshStandardMaterial", "MeshPhysicalMaterial", "MeshDepthMaterial"};
    static constexpr std::array<std::string_view, 7> toneMappingNames{"none", "linear", "reinhard", "cineon",
                                                                      "aces", "agx",    "neutral"};

    std::string builtin;
    std::optional<std::size_t> toneMapping;
    double exposure = 1;
    std::optional<bool> encodesSrgb;
    std::optional<bool> legacyLights;
};

/// What feeds a vertex input: something of the mesh by its name, or the same numbers for each vertex.
struct InputSpec {
    std::string channel;
    std::vector<double> numbers;
    Place place;
};

struct Define {
    /// Empty for `false`.
    std::optional<std::string> value;
    Place place;
    /// With a key, each part's material gives the value, and one that has 0 or nothing leaves the macro undefined.
    std::string material;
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
    ThreeSettings three;
    std::map<std::string, InputSpec, std::less<>> inputs;
    /// The keys of its state and its sources that the suite has set.
    std::set<std::string, std::less<>> given;
    PartFilter only;
    /// Changes for some parts, the later over the earlier. The name of each is a pattern for the names of materials.
    std::vector<PassSpec> materials;
    /// It stands for the pass that draws the shadow map which this one reads.
    bool isCaster = false;
};

/// What of the scene and of a part shapes a program.
struct Traits {
    std::vector<Lamp::Type> lights{Lamp::Type::Directional};
    bool hasShadow = false;
    /// Of a skin that a shader may bend the part by; 0 for none.
    std::size_t joints = 0;
    bool hasInstances = false;
    bool hasInstanceColours = false;
    /// For a caster: the part's material cuts holes.
    bool isMasked = false;
    /// Samplers that need other UVs than the shader's.
    std::set<std::string> shifted;
};

/// How the engine's version differs from others.
struct Quirks {
    /// It is GLSL ES on any device, and its variables start at zero.
    bool isWebGl = false;
    double lightScale = 1;
    /// A light with no range does not fade.
    bool hasLegacyLights = false;
    bool secondUvIsUv2 = false;
    bool hasOnlySphereAndSpot = false;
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
    /// It is drawn once for each light past the first.
    bool isPerLamp = false;
    Quirks quirks;
};

/// The language to translate to.
struct GlslTarget {
    Api api = Api::Gl;
    /// Lowers every fragment shader's precision, as a phone would.
    bool forceMediump = false;
};

/// Lays one of its `materials` over a pass.
void layOver(PassSpec& spec, const PassSpec& changes);

/// Of all that shapes its translation. Its `materials` have been laid over it by then.
Digest digestOf(const PassSpec& spec, const Traits& traits);

void add(Hasher& hash, const std::optional<Blend>& blend, const std::optional<std::array<Stencil, 2>>& stencil);

} // namespace toon
