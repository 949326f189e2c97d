#pragma once

#include "device/compiler/figures.h"
#include "stats/verdict.h"

// What GPUs' compilers say of a run's shaders. None of it is a time.
namespace toon {

struct CompilerInfo {
    std::string gpu;
    /// Whose it is, and what the driver calls itself.
    std::string compiler;
    std::string version;
};

struct GpuCost {
    StageCost vertex;
    StageCost fragment;
    /// In a study, the fragment stage lowered to mediump.
    std::optional<StageCost> mediump;
    /// What it was compiled as: "gles" or "gl".
    std::string api;
    /// Of the program's text and the state that it was compiled for.
    std::string program;
};

struct PassCost {
    std::string name;
    int repeats = 1;
    bool isFullscreen = false;
    bool readsTextures = false;
    std::map<std::string, GpuCost> byGpu;
};

/// One stage on one GPU, where its figures differ between two versions of a case.
struct CostChange {
    std::string id;
    std::string gpu;
    std::string pass;
    std::string stage;
    Speed verdict = Speed::Same;
    /// Nothing where that version has no figure on this GPU, or no such pass.
    std::optional<StageCost> before;
    std::optional<StageCost> after;
    int addedRepeats = 0;
    /// One version was compiled as OpenGL ES, and the other as desktop GLSL.
    bool changesApi = false;
    bool isAllowed = false;
};

/// What differs between two versions of a case. `threshold` is the growth that passes, as a fraction.
std::vector<CostChange> compareCosts(const std::string& id, const std::vector<PassCost>& before,
                                     const std::vector<PassCost>& after, double threshold);

/// The worst of those that are not allowed.
Speed worstOf(const std::vector<CostChange>& changes);

} // namespace toon
