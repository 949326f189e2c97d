#pragma once

#include <optional>
#include <string>
#include <vector>

namespace toon::browser {

/// What `--device` says of a browser.
struct Choice {
    enum class Kind { Visitor, Chromium, Firefox };

    Kind kind = Kind::Visitor;
    /// "gl", "vulkan" or "swiftshader"; empty where none was named.
    std::string backEnd;
};

/// Nothing if the selector names no browser. Throws for an unknown back end.
std::optional<Choice> parseChoice(const std::string& selector);

/// The program that the browser's setting names, or else the first of its usual names on PATH. Empty if there is none.
std::string findProgram(Choice::Kind kind);

/// The same, but throws if there is none.
std::string requireProgram(Choice::Kind kind);

} // namespace toon::browser
