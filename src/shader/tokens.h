#pragma once

#include "shader/source.h"

#include <functional>
#include <map>
#include <optional>

namespace toon {

/// Names and numbers whole, and every other character by itself. The views point into `text`.
std::vector<std::string_view> tokenize(std::string_view text);

bool isIdentifier(std::string_view token);
bool hasWord(std::string_view text, std::string_view word);
bool hasWord(const Source& source, std::string_view word);

/// Replaces each token for which `replacement` returns something.
std::string replaceWords(std::string_view text,
                         const std::function<std::optional<std::string>(std::string_view)>& replacement);
std::string replaceWord(std::string_view text, std::string_view word, std::string_view replacement);

/// `#  name rest`. The name is empty on a line of code.
struct Directive {
    std::string_view name;
    std::string_view rest;
};
Directive directiveOf(std::string_view line);

/// How often each identifier stands in the source.
using WordCounts = std::map<std::string, int, std::less<>>;
WordCounts countWords(const Source& source);

/// The first token, or nothing.
std::string_view firstToken(std::string_view text);

struct Declaration {
    Place place;
    bool hasInitializer = false;
    bool hasLayout = false;
    /// The number in `layout(location = N)`.
    std::optional<std::size_t> location;
    /// A block's name, member or instance.
    bool isOfBlock = false;
};
using Declarations = std::map<std::string, Declaration, std::less<>>;

/// The globals with this storage qualifier, block members included. It knows nothing of #if and of macros, so it
/// is exact on preprocessed source.
Declarations declarationsOf(const Source& source, std::string_view qualifier);

} // namespace toon
