#pragma once

#include "base/digest.h"
#include "compare/tolerance.h"
#include "scene/pose.h"
#include "shader/pass.h"
#include "shader/undefined.h"

#include <memory>

namespace toon {

/// An image that passes write and later passes read.
struct TargetSpec {
    Format format = Format::Rgba8;
    /// Unset, it is the frame's size times `scale`.
    std::optional<glm::ivec2> size;
    double scale = 1;
    /// Unset, it is the scene's background.
    std::optional<glm::dvec4> clear = glm::dvec4(0);
    Place place;
};

struct MeshSpec {
    std::string name;
    /// Either a standard mesh's name or a file.
    std::string standard;
    fs::path file;
    Posing posing;
    Place place;
};

/// Lets one kind of undefined operation pass.
struct Waiver {
    Undefined kind = Undefined::Nan;
    /// The end of a path, with or without ":LINE". Empty for anywhere.
    std::string at;
    std::string reason;
};

/// A variant at one pose and one point of its sweep.
struct Variant {
    /// As the suite names it, without the point.
    std::string name;
    /// The swept keys and the pose, with their values: {"levels", "4"}.
    std::vector<std::pair<std::string, std::string>> point;
    Place place;
    Scene scene;
    /// What --size did: nothing, replaced the suite's own size, or replaced a sweep of sizes and so changed the ids.
    enum class Resizing { None, Size, Sweep } resizing = Resizing::None;
    bool fit = true;
    Tolerance tolerance;
    std::vector<Waiver> waivers;
    /// The viewer's choice of the one material to draw; empty for all.
    std::string isolated;
    std::vector<PassSpec> passes;
    std::map<std::string, TargetSpec, std::less<>> targets;
    std::vector<std::shared_ptr<const MeshSpec>> meshes;
    /// The variants of one reading of a suite share it.
    std::shared_ptr<const void> origin;

    /// "floor", or "floor@levels=4,size=640x360".
    [[nodiscard]] std::string fullName() const;
    /// The reason, or nothing if it is not waived.
    [[nodiscard]] std::string waiverOf(Undefined kind, const Place& where = {}) const;
};

/// One variant on one mesh.
struct Case {
    std::string id;
    std::shared_ptr<const Variant> variant;
    std::shared_ptr<const MeshSpec> mesh;
    /// Cases of one group are timed against each other: they have one mesh and one size.
    std::string group;
    /// The position in the suite.
    std::size_t index = 0;

    /// This case, with `change` applied to a copy of its variant.
    template <typename Change>
    [[nodiscard]] Case with(Change change) const {
        auto copy = std::make_shared<Variant>(*variant);
        change(*copy);
        return {id, std::move(copy), mesh, group, index};
    }
};

/// The label of the cases that this one is ranked among: its group, and in a study also its point of the sweep.
std::string rankingOf(const Case& source, bool isStudy);

/// Makes `bench` a comparison of methods.
struct Study {
    enum class Quality { None, Bands, Frame };
    static constexpr std::array<std::string_view, 3> qualityNames{"none", "bands", "frame"};

    std::string title;
    Quality quality = Quality::None;
    /// A variant that is measured for scale, and takes no part in the conclusion.
    std::string baseline;
    /// A uniform that repeats the work under study, and its values. The slope over them is the cost of that work.
    std::string repeatUniform;
    std::vector<double> repeatCounts;
    /// Each gives a slope of its own, under its defines.
    std::vector<std::pair<std::string, Defines>> inputs;
};

struct Suite {
    fs::path file;
    /// Of the file's text.
    Digest digest;
    fs::path references;
    std::optional<double> budget;
    /// What `run` and `history` also compile for. With no names, every GPU whose compiler can be had.
    std::optional<std::vector<std::string>> gpus;
    std::optional<Study> study;
    std::vector<Case> cases;
};

/// Reads and checks a suite file. `size` replaces every variant's size, swept ones included.
Suite loadSuite(const fs::path& file, std::optional<glm::ivec2> size = {});

/// The same for text, with paths relative to `file`.
Suite parseSuite(std::string_view text, const fs::path& file, std::optional<glm::ivec2> size = {});

} // namespace toon
