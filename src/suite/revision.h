#pragma once

#include "base/file_access.h"
#include "suite/repository.h"
#include "suite/suite.h"

namespace toon {

/// The file system as it would be with another commit checked out, under a scratch folder. A file is taken from git
/// when it is first wanted. What git does not track, such as node_modules/three, has no older version and leads to
/// today's.
class Revision final : public LazyFolder {
public:
    /// Revisions that share a `scratch` folder share the files that they have in common. `name` is for messages.
    Revision(Repository& repository, const fs::path& scratch, std::string commit, std::string name);

    /// Throws, with paths as relabel() has them.
    [[nodiscard]] Suite loadSuite(const fs::path& file, std::optional<glm::ivec2> size);

    /// From a real path to this revision's, and back. A path that is not this revision's comes back as it is.
    [[nodiscard]] fs::path pathOf(const fs::path& real) const { return root / real.relative_path(); }
    [[nodiscard]] fs::path realPathOf(const fs::path& file) const;

    /// Shows this revision's paths as NAME:path.
    [[nodiscard]] Diagnostics relabel(Diagnostics diagnostics) const;

    void provide(const fs::path& file) override { provide(file.lexically_relative(root), 0); }
    std::vector<std::string> pendingNames(const fs::path& folder) override;

    const std::string commit;

private:
    struct Listing {
        Repository* repository = nullptr;
        /// Null for a folder that the commit lacks.
        const Repository::Entries* entries = nullptr;
    };

    void provide(const fs::path& way, int links);
    void make(const fs::path& real);
    Listing folderAt(const fs::path& real);

    Repository& repository;
    fs::path contents;
    std::string name;
};

} // namespace toon
