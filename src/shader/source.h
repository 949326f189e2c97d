#pragma once

#include "base/files.h"

#include <vector>

namespace toon {

/// One line of GLSL, and where the user wrote it.
struct Line {
    std::string text;
    Place place;
    /// Replaces the compiler's message for this line.
    std::string fault;
};

/// The compiler gets exactly these lines, so its line numbers index them.
using Source = std::vector<Line>;

/// Stands in a Line's text where a backslash continued it.
constexpr char continuationMark = '\v';

/// Blanks comments and joins continued lines. `start` is the place of the first line.
Source splitSource(std::string_view text, const Place& start);

Source loadSource(const fs::path& file);

/// Lines that the harness adds. All of them are blamed on `place`.
Source generatedSource(std::string_view text, const Place& place);

/// Fails the compilation with `message`, but only if the preprocessor reaches the line.
Line faultLine(const Place& place, std::string message);

void append(Source& source, const Source& more);
std::string flatten(const Source& source);

/// A compiler's log at the user's own lines. `whole` takes what has no line of its own.
Diagnostics locateErrors(std::string_view log, const Source& source, const Place& whole);
Diagnostics locateLinkErrors(std::string_view log, const Source& vertex, Source fragment, const Place& whole);

} // namespace toon
