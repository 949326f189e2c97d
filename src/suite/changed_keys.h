#pragma once

#include "suite/suite.h"

#include <set>

namespace toon {

/// The keys whose values differ between two versions of a suite file.
class ChangedKeys {
public:
    ChangedKeys(const fs::path& before, const fs::path& after);

    /// Those that can reach this case of the later version: "variants.toon.uniforms.levels", "light.direction".
    [[nodiscard]] std::vector<std::string> of(const Case& source) const;

private:
    using Key = std::vector<std::string>;
    std::map<Key, std::string> values;
    std::set<Key> changed;
};

} // namespace toon
