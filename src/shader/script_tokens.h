#pragma once

#include <string>
#include <vector>

namespace toon {

/// A token of JavaScript. A template comes as its pieces of text, with the tokens of each `${...}` between them.
struct ScriptToken {
    enum class Kind { Word, Mark, String, TemplateStart, TemplateText, HoleStart, HoleEnd, TemplateEnd };

    Kind kind = Kind::Mark;
    /// Of a string or a piece of a template, as written, escapes included.
    std::string text;
    int line = 1;

    [[nodiscard]] bool is(std::string_view word) const { return kind <= Kind::Mark && text == word; }
};

/// Comments and regular expressions are left out.
std::vector<ScriptToken> tokenizeScript(std::string_view script, int firstLine);

} // namespace toon
