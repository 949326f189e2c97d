#pragma once

#include "base/files.h"
#include "base/process.h"

#include <map>
#include <optional>
#include <set>

namespace toon {

/// Asks for the commit that is checked out, and lets other work go on until the answer is needed.
class HeadCommit {
public:
    explicit HeadCommit(const fs::path& folder);
    /// Empty outside git.
    std::string get();

private:
    std::optional<Process> git;
};

/// A git repository that is only ever read. Its work tree and its index are left alone.
class Repository {
public:
    struct Entry {
        enum class Kind { File, Link, Folder, Submodule } kind = Kind::File;
        std::string id;
    };
    using Entries = std::map<std::string, Entry>;

    struct Commit {
        std::string id;
        std::string date;
        std::string subject;
    };

    /// The one whose work tree holds the folder. Throws, with git's words, if there is none.
    explicit Repository(const fs::path& folder);

    /// The full id of the commit, or else of the tree. Throws, and explains a shallow clone.
    [[nodiscard]] std::string resolve(const std::string& revision) const;
    /// For "A..B": the commit before the range, then its commits along first parents, the oldest first.
    [[nodiscard]] std::vector<Commit> log(const std::string& range) const;

    const Entries& entriesOf(const std::string& tree);
    /// As a checkout would write it at `path`: through Git LFS and other filters.
    [[nodiscard]] std::string contentOf(const Entry& entry, const fs::path& path) const;
    /// The one that is checked out at this path, or null.
    Repository* submodule(const fs::path& path);

    /// Those of these files, by their real paths, that are not in the index.
    [[nodiscard]] std::vector<fs::path> untracked(const std::set<fs::path>& files) const;
    /// Whether the index holds this file, or anything in this folder.
    [[nodiscard]] bool tracks(const fs::path& path) const;
    /// The tracked paths under `folder` that may differ between the commit and the work tree.
    [[nodiscard]] std::vector<fs::path> changedSince(const std::string& commit, const fs::path& folder) const;

    fs::path top;

private:
    [[nodiscard]] ProcessResult ask(std::vector<std::string> arguments) const;
    /// Throws Fatal: a file that git cannot give must not pass for one that the revision lacks.
    [[nodiscard]] std::string git(std::vector<std::string> arguments) const;
    [[nodiscard]] std::string shallowAdvice() const;

    fs::path gitFolder;
    std::map<std::string, Entries> trees;
    std::map<fs::path, Repository> submodules;
};

} // namespace toon
