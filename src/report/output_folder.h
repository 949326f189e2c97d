#pragma once

#include "base/files.h"
#include "results/results.h"

namespace toon {

/// A run's output folder. Everything is written beside the earlier report and takes its place only when it is
/// complete, so an interrupted run or a full disk leaves that report whole. Only files that are as an earlier
/// report left them are replaced or removed.
class OutputFolder {
public:
    /// Throws if the report would replace files that toonbench did not write.
    explicit OutputFolder(const fs::path& folder);

    /// Where the pictures of the new report go.
    [[nodiscard]] const fs::path& draft() const { return scratch.path(); }

    void publish(const Results& results) const;
    [[nodiscard]] fs::path index() const { return folder / "index.html"; }

private:
    fs::path folder;
    ScratchFolder scratch;
};

/// Points each picture of stored results at its file, or at nothing where the file was not kept.
void locatePictures(Results& results, const fs::path& folder);

/// Copies located pictures into a report's folder.
void gatherPictures(Results& results, const fs::path& folder);

} // namespace toon
