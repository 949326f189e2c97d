#pragma once

#include "plan/models.h"
#include "plan/programs.h"
#include "plan/textures.h"

namespace toon::plan {

/// What is known of a case with no device.
struct Facts {
    /// Nothing if the case has no plan. `errors` then says why.
    std::optional<Digest> fingerprint;
    Diagnostics errors;
    /// Every file that was read, or looked for in vain: shaders, includes, models with their parts, and textures.
    std::set<std::string> files;
    std::vector<DefineUse> defines;
};

/// Turns cases into frame plans, with no GPU. What cases share is read and translated once.
class Planner {
public:
    explicit Planner(GlslTarget target = {}) : target(target) {}

    /// Throws for a case that has no plan. It fills in `facts` either way.
    FramePlan plan(const Case& source, Facts* facts = nullptr);
    Facts survey(const Case& source);

private:
    FramePlan build(const Case& source, Facts* facts);

    GlslTarget target;
    /// The key keeps its variant alive, so that no other can take its address.
    Cache<Shaders, std::shared_ptr<const Variant>> shaders{64};
    Models models;
    Textures textures;
};

} // namespace toon::plan
