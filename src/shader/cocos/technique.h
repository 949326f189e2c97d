#pragma once

#include "shader/pass.h"

namespace toon {

/// A material property of an effect.
struct Property {
    /// The uniform that it sets, and which components: "xyz", or nothing for all.
    std::string uniform;
    std::string swizzle;
    /// An sRGB colour that the engine hands over in linear space.
    bool linear = false;
    /// Nothing where the effect relies on the engine's placeholder texture.
    std::optional<Uniform> value;
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Repeat;
};

struct EffectPass {
    Place place;
    /// "program:entry"
    std::string vertex;
    std::string fragment;
    /// A macro that must be on for the pass to be drawn.
    std::string condition;
    /// The forward pipeline's phase that draws it.
    enum class Phase { Main, PerLamp, Shadow, None } phase = Phase::Main;
    /// State that the harness cannot reproduce, by name.
    std::string unsupported;
    Defines macros;
    std::map<std::string, Property> properties;
    PassState state;
};

/// The passes of the named technique, or of the first. Their state starts from `base`.
std::vector<EffectPass> readTechnique(const Source& yaml, const std::string& name, const PassState& base);

} // namespace toon
