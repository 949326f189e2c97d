#pragma once

#include "plan/frame_plan.h"
#include "suite/suite.h"

namespace toon::plan {

/// Gives a variant's named images their places in a plan, in the order of first use, so that names leave no trace.
class NamedTargets {
public:
    struct Slot {
        /// Where the image is now.
        std::size_t current = 0;
        glm::vec4 clear{0};
        bool isWritten = false;
        /// Where it goes when a pass reads it while writing it. The two then take turns.
        std::optional<std::size_t> spare;
    };

    NamedTargets(const Variant& variant, std::vector<Target>& targets) : variant(variant), targets(targets) {}

    /// "frame", one that the variant declares, or one of the shadow's.
    Slot& named(const std::string& name);
    /// The depth buffer that goes with a colour target.
    Slot& depthFor(const std::string& name);
    /// Moves the image on to its other place, and returns the move.
    Copy turn(Slot& slot);

private:
    std::size_t add(Target target);

    const Variant& variant;
    std::vector<Target>& targets;
    std::map<std::string, Slot> slots;
    std::map<std::string, Slot> depthBuffers;
};

} // namespace toon::plan
