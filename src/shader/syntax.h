#pragma once

#include "shader/source.h"

#include <map>
#include <optional>

// As much of GLSL's grammar as it takes to rewrite preprocessed code, line for line.
namespace toon {

/// Preprocessed GLSL as tokens. Numbers and operators are whole.
class Code {
public:
    struct Token {
        std::string text;
        std::size_t line = 0;
        bool followsBlank = false;
        /// For a bracket, its partner; otherwise itself.
        std::size_t partner = 0;
    };

    explicit Code(Source source);

    [[nodiscard]] std::size_t size() const { return tokens.size(); }
    /// Empty outside the code.
    [[nodiscard]] std::string_view operator[](std::size_t at) const;
    [[nodiscard]] std::size_t partner(std::size_t at) const { return at < size() ? tokens[at].partner : at; }
    [[nodiscard]] const Place& placeOf(std::size_t at) const { return source[tokens[at].line].place; }
    /// The first of these tokens from `at` on that is in no further bracket, or else where the bracket around it ends.
    [[nodiscard]] std::size_t next(std::size_t at, std::string_view any) const;
    [[nodiscard]] std::string textOf(std::size_t first, std::size_t end) const;

    /// Edits show only in rewritten(). Of two at one token, the later lies farther out.
    void replace(std::size_t at, std::string text) { edits[at].text = std::move(text); }
    void putBefore(std::size_t at, const std::string& text) { edits[at].before.insert(0, text); }
    void putAfter(std::size_t at, const std::string& text) { edits[at].after += text; }
    [[nodiscard]] Source rewritten() const;

    /// False if its brackets do not pair up, which the compiler will have more to say about.
    bool isBalanced = true;

private:
    struct Edit {
        std::string before;
        std::optional<std::string> text;
        std::string after;
    };

    Source source;
    std::vector<Token> tokens;
    std::map<std::size_t, Edit> edits;
};

struct Variable {
    enum class Kind { Local, Global, Input, Uniform, Output, Parameter, OutParameter, Member };

    Kind kind = Kind::Local;
    std::string type;
    /// Empty where the default holds.
    std::string precision;
    bool isArray = false;
    bool isConstant = false;
    bool hasInitializer = false;
    /// The tokens of its name, of the end of its declarator, of its statement's semicolon and of its scope's end. A
    /// parameter's statement ends at the brace that opens the function.
    std::size_t name = 0;
    std::size_t declaratorEnd = 0;
    std::size_t statementEnd = 0;
    std::size_t scopeEnd = 0;
    /// It is declared in the head of a `for`, where no statement can follow.
    bool isInLoopHead = false;
};

struct Function {
    /// Of its name and its braces.
    std::size_t name = 0;
    std::size_t open = 0;
    std::size_t close = 0;
    /// For each parameter, whether the function may write to it.
    std::vector<bool> writes;
};

struct Outline {
    std::vector<Variable> variables;
    std::vector<Function> functions;
    std::map<std::string, std::vector<Variable>, std::less<>> structs;
};

Outline outlineOf(const Code& code);

/// A scalar, vector or matrix.
bool isNumericType(std::string_view word);

} // namespace toon
