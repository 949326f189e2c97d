#pragma once

#include "base/digest.h"
#include "image/image.h"
#include "shader/state.h"
#include "shader/tokens.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <set>

// One frame as plain data, which any device can play. Places and names are there only for messages and reports.
namespace toon::plan {

struct Program {
    Source vertex;
    Source fragment;
    /// Takes the blame for what has no line.
    Place place;
    /// Of the text as it stands, so that it can stand for the compiled program.
    Digest text;
    /// Of the tokens that the preprocessor leaves.
    Digest tokens;
    /// The identifiers that are more than declared.
    std::set<std::string, std::less<>> used;
    /// Of the uniforms and the vertex inputs.
    Declarations declarations;
    /// What a preprocessor makes of it with no device. A device's compiler has the last word.
    Diagnostics doubts;
};

/// Bytes that plans share by their digest. They may be computed only when a device asks.
struct Buffer {
    struct Bytes {
        std::string_view view;
        std::shared_ptr<const void> owner;
    };
    Digest digest;
    std::function<Bytes()> read;
};

/// An input whose `fault` is not empty is an error only if the linked program reads it.
struct VertexInput {
    /// Floats, tightly packed.
    Buffer buffer;
    /// Up to 4, or 16 for a matrix.
    int components = 0;
    Diagnostics fault;
    bool isPerInstance = false;
};

struct Geometry {
    /// 32 bits each, three a triangle.
    Buffer indices;
    std::map<std::string, VertexInput> inputs;
};

struct Texture {
    /// One image, the faces of a cube, or the layers of an array or a volume. The sampler's type says which.
    std::vector<Image> layers;
    /// Coordinate 0 is the images' bottom row. It is always the top row of a cube's faces.
    bool startsAtBottom = true;
    bool isSrgb = false;
    bool hasMipmaps = false;
    Digest digest;
    /// Each four pixels of its one image are the bytes of a texel of this float format.
    std::optional<Format> floatFormat;
};

/// What a uniform gets. The linked program's type picks the numbers or the texture; a colour has both.
struct Value {
    std::vector<double> numbers;
    /// A shorter type takes the leading numbers.
    bool trimmable = false;
    std::shared_ptr<const Texture> texture;
    /// In place of a texture, what an earlier pass drew.
    std::optional<std::size_t> target;
    Sampling sampling;
    /// Empty for a value that the user did not write.
    Place place;
    /// Why there is no texture.
    Diagnostics fault;

    [[nodiscard]] bool isSampled() const { return texture || target || !fault.empty(); }
};
/// By GLSL name: "lights[0].color".
using Values = std::map<std::string, Value, std::less<>>;

struct DrawState {
    Cull cull = Cull::None;
    bool clockwiseFront = false;
    DepthTest depthTest = DepthTest::Always;
    bool depthWrite = false;
    std::optional<Blend> blend;
    /// For front faces, then back faces. It needs a target of format DepthStencil.
    std::optional<std::array<Stencil, 2>> stencil;
    std::array<bool, 4> colourMask{true, true, true, true};
    /// Times the depth's slope, and in its smallest steps.
    glm::vec2 depthBias{0};

    bool operator==(const DrawState&) const = default;
};

struct Draw {
    std::shared_ptr<const Program> program;
    DrawState state;
    std::shared_ptr<const Geometry> geometry;
    std::size_t firstIndex = 0;
    std::size_t indexCount = 0;
    int instances = 1;
    /// What the draws of a pass have in common, and what this one lays over it.
    std::shared_ptr<const Values> shared;
    Values own;
    /// The name of the material of its first part.
    std::string material;

    [[nodiscard]] const Value* find(std::string_view name) const;
};

struct Target {
    Format format = Format::Rgba8;
    glm::ivec2 size{1};
    int samples = 1;

    bool operator==(const Target&) const = default;
};

/// Of the colour, between two targets of one size. It resolves MSAA.
struct Copy {
    std::size_t from = 0;
    std::size_t to = 0;
};

/// A float target to search for NaN and infinity.
struct Probe {
    std::size_t target = 0;
    int channels = 4;
};

struct Output {
    std::size_t target = 0;
    std::optional<glm::vec4> clear;
};

/// Its members happen in this order. Targets go by their position in the plan.
struct Pass {
    /// The step that its time counts in. A repeated pass is several passes of one step.
    std::size_t step = 0;
    /// The harness's own work, which is not timed.
    std::vector<Copy> preparation;
    std::vector<Output> colours;
    std::optional<std::size_t> depth;
    /// To the farthest depth, and the stencil to 0.
    bool clearsDepth = false;
    std::vector<Draw> draws;
    std::optional<Copy> resolve;
    std::vector<Probe> probes;
};

struct FramePlan {
    std::vector<Target> targets;
    std::vector<Pass> passes;
    /// The target that holds the picture at the end. A float one is searched like a probe.
    std::size_t picture = 0;

    std::vector<std::string> stepNames;
    Place place;
    /// To be raised once the programs have compiled, since a compile error may be its real cause.
    Diagnostics fault;
};

int channelCount(Format format);
bool isFullFloat(Format format);

/// A timer's span starts at this pass of the plan, and takes in those after it that start none.
bool startsSpan(const FramePlan& plan, const Pass& pass);

} // namespace toon::plan
