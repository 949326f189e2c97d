#include "shader/sanitizer/unset.h"

#include <algorithm>

namespace toon::sanitizer {
namespace {

/// A variable, or what a function returns.
using Holder = std::pair<const Variable*, std::string_view>;

class Flows {
public:
    Flows(const Code& code, const Outline& outline, const Expressions& expressions)
        : code(code), expressions(expressions) {
        for (const Variable& variable : outline.variables) {
            if (variable.hasInitializer)
                assignedAt[variable.declaratorEnd + 1] = &variable;
            if (variable.kind == Variable::Kind::Parameter || variable.kind == Variable::Kind::OutParameter)
                parameters[variable.statementEnd].push_back(&variable);
        }
        for (const Function& function : outline.functions) {
            for (std::size_t at = function.open; at < function.close; ++at)
                follow(at, code[function.name]);
        }
    }

    std::multimap<Holder, Holder> edges;

private:
    void follow(std::size_t at, std::string_view function) {
        const auto access = expressions.accessAt(at);
        if (!access && !(code[at + 1] == "(" && expressions.isFunction(code[at])))
            return;
        const Holder from = access ? Holder(access->variable, {}) : Holder(nullptr, code[at]);
        const std::size_t after = (access ? access->last : code.partner(at + 1)) + 1;
        if (access && code[after] == "=")
            assignedAt[after] = access->variable;
        if (code[after] != "," && code[after] != ")" && code[after] != ";")
            return;
        if (code[at - 1] == "return")
            edges.emplace(from, Holder(nullptr, function));
        if (const auto target = assignedAt.find(at - 1); target != assignedAt.end())
            edges.emplace(from, Holder(target->second, {}));
        const auto [callees, position] = expressions.callAround(at);
        for (const Function* callee : callees) {
            const std::vector<const Variable*>& own = parameters[callee->open];
            if (position < own.size())
                edges.emplace(from, Holder(own[position], {}));
            if (position < own.size() && callee->writes[position])
                edges.emplace(Holder(own[position], {}), from);
        }
    }

    const Code& code;
    const Expressions& expressions;
    /// By the token of the "=", and of the function's opening brace.
    std::map<std::size_t, const Variable*> assignedAt;
    std::map<std::size_t, std::vector<const Variable*>> parameters;
};

} // namespace

bool startsUnset(const Variable& variable) {
    using enum Variable::Kind;
    return !variable.hasInitializer && (variable.kind == Local || variable.kind == Global || variable.kind == Output ||
                                        variable.kind == OutParameter);
}

std::set<const Variable*> mayBeUnset(const Code& code, const Outline& outline, const Expressions& expressions) {
    Flows flows(code, outline, expressions);
    std::vector<Holder> pending;
    for (const Variable& variable : outline.variables) {
        if (startsUnset(variable))
            pending.emplace_back(&variable, "");
    }
    std::set<const Variable*> reached;
    while (!pending.empty()) {
        const Holder holder = pending.back();
        pending.pop_back();
        reached.insert(holder.first);
        while (const auto edge = flows.edges.extract(holder))
            pending.push_back(edge.mapped());
    }
    return reached;
}

} // namespace toon::sanitizer
