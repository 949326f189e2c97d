#pragma once

#include "shader/syntax.h"

namespace toon::sanitizer {

/// A variable with the members, swizzles and indices that follow it: `lights[i].color.rgb`.
struct Access {
    struct Index {
        std::size_t bracket = 0;
        /// GLSL for the number of elements.
        std::string count;
    };

    const Variable* variable = nullptr;
    std::size_t last = 0;
    /// Of the whole. Empty for an array.
    std::string type;
    std::vector<Index> indices;
};

/// Answers what the sanitizer asks about the expressions in a stage.
class Expressions {
public:
    Expressions(const Code& code, const Outline& outline);

    /// Nothing unless the token uses a variable.
    [[nodiscard]] std::optional<Access> accessAt(std::size_t at) const;
    /// The last token of the operand that starts here, with its signs, calls and indices.
    [[nodiscard]] std::size_t operandEnd(std::size_t at) const;
    /// The last token of the argument or the assigned value that starts here.
    [[nodiscard]] std::size_t valueEnd(std::size_t at) const { return code.next(at, ",;") - 1; }
    [[nodiscard]] bool isFunction(std::string_view name) const { return functions.contains(name); }
    /// For the first token of an argument: the shader's own functions of the name that is called, and its position.
    [[nodiscard]] std::pair<std::vector<const Function*>, std::size_t> callAround(std::size_t at) const;
    /// For the first token of an argument of one of the shader's own functions: whether that may write to it.
    [[nodiscard]] std::optional<bool> isWrittenArgument(std::size_t at) const;
    /// It is in a function's body, need not be a constant, and its result counts.
    [[nodiscard]] bool runs(std::size_t at) const { return running[at]; }

    /// A float type whose precision is below highp.
    [[nodiscard]] bool isHalf(const Variable& variable) const;
    /// These tokens have such a variable, and nothing that would raise their precision.
    [[nodiscard]] bool areHalf(std::size_t first, std::size_t last) const;

private:
    [[nodiscard]] const Variable* variableAt(std::size_t at) const;
    void markRunning();
    [[nodiscard]] bool isSelector(std::size_t first, std::size_t end) const;

    const Code& code;
    const Outline& outline;
    std::map<std::string_view, std::vector<const Variable*>> variables;
    std::multimap<std::string_view, const Function*> functions;
    /// From which token on floats are below highp by default.
    std::map<std::size_t, bool> defaults{{0, false}};
    std::vector<bool> running;
};

bool isFloatType(std::string_view type);

} // namespace toon::sanitizer
