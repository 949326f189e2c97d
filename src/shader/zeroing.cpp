#include "shader/zeroing.h"

#include "base/limits.h"
#include "shader/preprocess.h"

namespace toon {
namespace {

struct Filler {
    const Code& code;
    const Outline& outline;
    const std::function<std::string(const std::string&)>& fill;
    /// Structs of structs double at each level.
    std::size_t budget = 4096;

    std::string statementsFor(const std::string& name, const std::string& type, bool isArray, std::size_t depth) {
        if (budget == 0 || depth > limits::includeDepth)
            return {};
        --budget;
        if (isArray) {
            const std::string index = fmt::format("tb_i{}", depth);
            return fmt::format(" for (int {0} = 0; {0} < {1}.length(); ++{0}) {{{2} }}", index, name,
                               statementsFor(fmt::format("{}[{}]", name, index), type, false, depth + 1));
        }
        const auto members = outline.structs.find(type);
        if (members == outline.structs.end())
            return isNumericType(type) ? fmt::format(" {} = {};", name, fill(type)) : "";
        std::string all;
        for (const Variable& member : members->second)
            all += statementsFor(fmt::format("{}.{}", name, code[member.name]), member.type, member.isArray, depth + 1);
        return all;
    }
};

} // namespace

void initialise(Code& code, const Outline& outline, const Variable& variable,
                const std::function<std::string(const std::string&)>& fill) {
    using enum Variable::Kind;
    const bool isLocal = variable.kind == Local;
    if (variable.hasInitializer ||
        !(isLocal || variable.kind == Global || variable.kind == Output || variable.kind == OutParameter))
        return;
    if (isLocal && !variable.isArray && isNumericType(variable.type)) {
        code.putAfter(variable.declaratorEnd, " = " + fill(variable.type));
        return;
    }
    const std::string statements =
        Filler{code, outline, fill}.statementsFor(std::string(code[variable.name]), variable.type, variable.isArray, 0);
    if ((isLocal && !variable.isInLoopHead) || variable.kind == OutParameter) {
        code.putAfter(variable.statementEnd, statements);
        return;
    }
    for (const Function& function : outline.functions) {
        if (!isLocal && code[function.name] == "main" && function.name > variable.name)
            code.putAfter(function.open, statements);
    }
}

Source withZeroedVariables(const Source& stage) {
    const auto preprocessed = preprocess(stage);
    if (!preprocessed->errors.empty())
        return stage;
    // Where only the device knows which branch of an #if holds, both stay.
    Code code(preprocessed->isCertain ? preprocessed->code : stage);
    const Outline outline = outlineOf(code);
    for (const Variable& variable : outline.variables) {
        if (preprocessed->isCertain || variable.kind == Variable::Kind::Local)
            initialise(code, outline, variable, [](const std::string& type) { return type + "(0)"; });
    }
    return code.rewritten();
}

} // namespace toon
