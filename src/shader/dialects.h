#pragma once

#include "shader/pass.h"

namespace toon {

/// What a dialect makes of a PassSpec.
struct Translation {
    std::vector<Pass> passes;
    /// Names that a suite may set, besides the declared uniforms.
    std::vector<std::string> properties;
    /// Macros that switch a pass, or that only a pass which is switched off mentions.
    std::vector<std::string> macros;
};

/// A pass with the spec's name, state and uniforms, and no source yet.
inline Pass emptyPass(const PassSpec& spec) {
    return {spec.name, spec.place, spec.dialect, {}, {}, spec.uniforms, spec.state};
}

Translation translateGlsl(const PassSpec& spec, const GlslTarget& target);
Translation translateThreeJs(const PassSpec& spec, const GlslTarget& target);
Translation translateCocos(const PassSpec& spec, const GlslTarget& target);

} // namespace toon
