#pragma once

#include "plan/programs.h"
#include "plan/textures.h"

// What a part's material makes of a pass.
namespace toon::plan {

bool draws(const PartFilter& filter, const Material& material);

/// The pass with the suite's `materials` laid over it, and with what the material itself says where the suite is
/// silent.
PassSpec specFor(const PassSpec& spec, const Material& material, const std::vector<Material>& all);

/// A uniform that reads a material, for one part. A fault is kept in the value, as it counts only if it is read.
Value valueFrom(const Material& material, const std::vector<Material>& all, const std::string& name,
                const Uniform& uniform, bool startsAtBottom, Textures& textures);

/// How one `uv` comes to serve all the textures that a program reads of a material.
struct UvPlan {
    UvMapping fed;
    /// For samplers that need other UVs than they would get: what they need, and what they would get.
    std::map<std::string, std::pair<UvMapping, UvMapping>> shifts;
    /// For samplers beside which the shader declares a `mat3 NAMETransform`, and which it therefore transforms itself.
    Values transforms;
};

UvPlan uvPlanFor(const Stages& stages, const Material& material);

} // namespace toon::plan
