#pragma once

#include "plan/models.h"
#include "plan/programs.h"

namespace toon::plan {

/// A define that the suite sets.
struct DefineUse {
    std::string name;
    Place place;
    bool isMentioned = false;
    /// "; did you mean 'x'?", or nothing.
    std::string hint;
};

/// One pass as it is timed and reported: the parts that it draws, each with its shader.
struct Step {
    /// Gives the name, the targets and the repeats.
    const Stages* lead = nullptr;
    std::vector<std::pair<std::size_t, const Stages*>> parts;
};

/// A case's passes, sorted out by part.
struct Steps {
    std::vector<Step> steps;
    /// They own the stages.
    std::set<std::shared_ptr<const Shaders>> shaders;
    /// The error for a uniform that no pass declares. It is to be raised after compiling, because a missing include
    /// or a syntax error also hides declarations, and is then the real cause.
    Diagnostics undeclared;
    std::vector<DefineUse> defines;
};

/// Where a pass reads the shadow map, the step that draws it comes first.
Steps stepsOf(const Variant& variant, const Body& body, Programs& programs);

} // namespace toon::plan
