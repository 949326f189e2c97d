#pragma once

#include "shader/pass.h"

namespace toon {

/// A define that the suite sets.
struct DefineUse {
    std::string name;
    Place place;
    bool isMentioned = false;
    /// "; did you mean 'x'?", or nothing.
    std::string hint;
};

struct Translated {
    std::vector<Pass> passes;
    /// The error for a uniform that no pass declares. It is to be raised after compiling, because a missing include
    /// or a syntax error also hides declarations, and is then the real cause.
    Diagnostics undeclared;
    std::vector<DefineUse> defines;
};

/// Plain GLSL for a variant's passes.
Translated translatePasses(const std::vector<PassSpec>& specs, const GlslTarget& target);

} // namespace toon
