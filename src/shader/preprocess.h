#pragma once

#include "base/digest.h"
#include "shader/tokens.h"

#include <memory>

namespace toon {

/// A finished stage as its compiler sees it, after glslang's preprocessor.
struct Preprocessed {
    /// Line for line the source, with macros expanded and false branches blank. After an error it is the source itself.
    Source code;
    /// False after an error, and where the source tests for an extension, which only the device can answer.
    bool isCertain = true;
    /// The source, where `code` is not certain. All that follows then covers it too.
    Source doubtful;
    Diagnostics errors;

    WordCounts words;
    Declarations uniforms;
    /// Of the tokens alone, whatever their layout.
    Digest digest;

    [[nodiscard]] Declarations declared(std::string_view qualifier) const;
};

/// `source` starts with its #version. Recent results are kept, as most stages are asked for several times.
std::shared_ptr<const Preprocessed> preprocess(const Source& source);

} // namespace toon
