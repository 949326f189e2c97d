#pragma once

#include "plan/steps.h"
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
    Diagnostics warnings;
};

/// Turns cases into frame plans, with no GPU. What cases share is read and translated once.
class Planner {
public:
    explicit Planner(GlslTarget target = {}) : programs(target) {}

    /// Throws for a case that has no plan. It fills in `facts` either way.
    FramePlan plan(const Case& source, Facts* facts = nullptr);
    Facts survey(const Case& source);

    /// The names in the case's model. Throws if it cannot be read.
    Contents contentsOf(const Case& source);

private:
    void noteShaders(const Variant& variant);
    void checkPatterns(const Case& source);
    FramePlan build(const Case& source, Facts* facts);

    Programs programs;
    Models models;
    Textures textures;
};

} // namespace toon::plan
