#pragma once

#include "shader/pass.h"

namespace toon {

/// What a dialect makes of a PassSpec.
struct Translation {
    std::vector<Pass> passes;
    /// Names that a suite may set, besides the declared uniforms.
    std::vector<std::string> properties;
    /// Macros that count as mentioned, though the passes' text may lack them.
    std::vector<std::string> macros;
    /// What the suite set, and did not get.
    Diagnostics warnings;
};

/// A pass with the spec's name, state and uniforms, and no source yet.
inline Pass emptyPass(const PassSpec& spec) {
    return {spec.name, spec.place, spec.dialect, {}, {}, spec.uniforms, spec.state};
}

Translation translateGlsl(const PassSpec& spec, const Traits& traits, const GlslTarget& target);
Translation translateThreeJs(const PassSpec& spec, const Traits& traits, const GlslTarget& target);
Translation translateCocos(const PassSpec& spec, const Traits& traits, const GlslTarget& target);

/// For drawing what this pass draws into the shadow map, and into that colour target if one is named.
PassState casterState(const PassSpec& spec, std::string_view colour);

/// For a dialect that has no caster of its own to offer.
Pass plainCaster(const PassSpec& spec, const Traits& traits, const GlslTarget& target, bool writesFloats);

inline Uniform shadowUniform(std::string_view target, Filter filter) {
    return {.texture = TextureSpec{.target = std::string(target), .filter = filter}};
}

} // namespace toon
