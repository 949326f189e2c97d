#pragma once

#include "suite/suite.h"

namespace toon {

/// What the user has changed by hand, laid over the suite's values.
struct Edits {
    /// Yaw and pitch, in degrees.
    glm::dvec2 orbit{0};
    glm::dvec2 lightTurn{0};
    double zoom = 1;
    std::optional<double> time;
    /// Empty for the rest pose.
    std::optional<std::string> clip;
    /// The one material that is drawn; empty for all.
    std::string isolated;
    /// By variant, then by uniform.
    std::map<std::string, std::map<std::string, std::vector<double>>> uniforms;

    [[nodiscard]] Case applyTo(const Case& source) const;
};

/// The uniforms of all passes that are numbers or plain colours.
Uniforms editableUniforms(const Variant& variant);

/// Lines for the variant's table in a suite file: its camera, light and editable uniforms.
std::string toToml(const Variant& variant);

} // namespace toon
