#pragma once

#include "shader/dialects.h"

#include <set>

namespace toon {

using Names = std::set<std::string, std::less<>>;

/// A PassSpec in plain GLSL.
struct Translated {
    std::vector<Pass> passes;
    /// The uniforms and properties that a suite may set, be they under a false #if.
    Names settable;
    /// Every word of the sources, but for the names in the lines that the suite's own defines became.
    Names mentioned;
    Diagnostics warnings;
};

Translated translate(const PassSpec& spec, const Traits& traits, const GlslTarget& target);

/// Those of the pass itself, of its Cocos material and of its `materials`.
Defines allDefines(const PassSpec& spec);
Uniforms allUniforms(const PassSpec& spec);

} // namespace toon
