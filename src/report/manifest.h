#pragma once

#include "base/digest.h"
#include "base/files.h"

#include <map>
#include <set>

namespace toon {

/// What a report writes at the top of its folder. results.json comes last, so that a reader who sees the new one finds
/// the rest in place.
constexpr std::array<std::string_view, 8> reportEntries{"cases",      "assets",      "index.html",     "junit.xml",
                                                        "summary.md", "timings.csv", "benchmark.json", "results.json"};

/// The files that toonbench wrote into a report's folder, by their paths there and their contents.
struct Manifest {
    /// Not hidden, since CI services leave hidden files out of an artifact.
    static constexpr std::string_view fileName = "assets/written.txt";

    /// Of all the files in a folder.
    static Manifest of(const fs::path& folder);
    /// Of the report in this folder, less the files that have been changed since.
    static Manifest verified(const fs::path& folder);

    [[nodiscard]] std::string text() const;

    /// While one report replaces another, a path has the digests of both.
    std::map<std::string, std::set<std::string>> files;
};

/// A relative path with no "..".
bool staysInside(const fs::path& path);

} // namespace toon
