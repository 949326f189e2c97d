#pragma once

#include "measure/survey.h"
#include "suite/revision.h"

namespace toon {

/// The other side of a gate that can be drawn: another suite, or this one at a git revision.
class OtherVersion {
public:
    explicit OtherVersion(Suite other) : suite(std::move(other)) {}
    OtherVersion(const Suite& current, const std::string& revisionName, std::optional<glm::ivec2> size);

    /// The commit, or else a digest of the suite and of the inputs of its selected cases, which it adds to the survey.
    [[nodiscard]] std::string identity(const std::vector<std::string>& filters, const RunOptions& run,
                                       Survey& survey) const;

    /// With paths as the user knows them.
    [[nodiscard]] Diagnostics relabel(const Diagnostics& diagnostics) const;

    /// Of the inputs of both sides, those of which git has no older version.
    [[nodiscard]] std::vector<std::string> untracked(const std::set<fs::path>& current,
                                                     const std::set<fs::path>& other) const;

    /// Puts both pictures of each reference that differs between the two sides into the report's folder.
    void keepReplacedReferences(const Suite& current, const std::vector<Case>& cases, bool isMediump,
                                const fs::path& folder, Results& results) const;

    Suite suite;

private:
    std::optional<ScratchFolder> scratch;
    std::optional<Repository> repository;
    std::optional<Revision> revision;
};

} // namespace toon
