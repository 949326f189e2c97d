#pragma once

#include "shader/includes.h"
#include "shader/uniform.h"

namespace toon {

/// The user's own copy of three, found among the `include` folders.
class ThreePackage {
public:
    explicit ThreePackage(std::vector<fs::path> include);

    /// A chunk by its name, or one of the project's own files, which bundlers let a shader include too.
    [[nodiscard]] Included find(const std::string& name, const Place& from) const;
    [[nodiscard]] bool hasChunk(const std::string& name) const;

    /// A stage of one of its stock shaders, such as "meshtoon". Nothing if this version has none of that name.
    [[nodiscard]] std::optional<Source> stock(const std::string& name, bool isVertex) const;

    /// The table that its physical materials look their reflectance up in, where it has one.
    [[nodiscard]] std::optional<Uniform> reflectanceTable() const;

    /// Empty if none of the folders holds three.
    fs::path folder;
    /// With no copy, or one that does not say, it is past every known one.
    int revision = 10'000;

private:
    std::vector<fs::path> include;
};

} // namespace toon
