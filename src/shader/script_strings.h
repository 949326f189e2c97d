#pragma once

#include "shader/pass.h"
#include "shader/script_tokens.h"

namespace toon {

/// Text that was put together from many places, with the place of each of its lines.
struct PlacedText {
    std::string text;
    std::vector<Place> lines;

    /// `piece` starts at `place`.
    void add(std::string_view piece, Place place);
    void add(const PlacedText& more);
    [[nodiscard]] Source source() const;
};

/// Works out the strings of a script without running it: literals, templates, `+`, `[...].join()`, constants, imports
/// of the project's own files, and three's ShaderChunk.
class ScriptStrings {
public:
    /// A name that is given a value, and where that value starts.
    struct Binding {
        std::string name;
        /// The variable, class or function that was last declared at the top level.
        std::string owner;
        std::size_t value = 0;
    };

    ScriptStrings(fs::path file, std::vector<ScriptToken> tokens, const Defines& defines, std::size_t depth = 0);

    /// "name", "Owner.name", "name:LINE", or "default" for the default export.
    PlacedText named(const std::string& name);

    /// For each string with a main(), the shortest of those forms that names it alone.
    std::vector<std::string> shaderNames();

private:
    [[nodiscard]] const ScriptToken& at(std::size_t position) const;
    [[nodiscard]] std::size_t endOfBrackets(std::size_t open) const;
    [[nodiscard]] std::optional<std::size_t> valueAfter(std::size_t name) const;
    [[nodiscard]] std::vector<const Binding*> matching(const std::string& name) const;
    /// Those that may be text. One that only refers to another counts only if there is no other.
    [[nodiscard]] std::vector<const Binding*> candidates(const std::string& name) const;

    /// Each moves `position` past what it has read.
    PlacedText sum(std::size_t& position);
    PlacedText term(std::size_t& position);
    PlacedText templateText(std::size_t& position);
    PlacedText joined(std::size_t& position);
    PlacedText reference(std::size_t& position);
    std::optional<PlacedText> imported(const std::string& name, const std::string& member);
    [[noreturn]] void cannotSettle(std::size_t position) const;

    fs::path file;
    std::vector<ScriptToken> tokens;
    const Defines& defines;
    std::size_t depth;
    std::size_t steps = 0;
    std::vector<Binding> bindings;
};

} // namespace toon
