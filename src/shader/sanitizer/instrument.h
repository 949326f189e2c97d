#pragma once

#include "shader/sanitizer/sites.h"

namespace toon::sanitizer {

/// A program that draws, in place of its colours, the number of a site at which an operation was undefined. ending.frag
/// has its uniforms.
struct Instrumented {
    Source vertex;
    Source fragment;
    std::vector<Site> sites;
};

/// For two finished stages. With `showsColour`, all four channels of the fragment's one output are seen.
Instrumented instrument(const Source& vertex, const Source& fragment, bool showsColour);

} // namespace toon::sanitizer
