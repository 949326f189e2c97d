#include "shader/sanitizer/expressions.h"

#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>
#include <utility>

namespace toon::sanitizer {
namespace {

/// A scalar or a vector of the same kind as this vector.
std::string resized(const std::string& vector, std::size_t size) {
    const std::string kind = vector.substr(0, vector.find("vec"));
    if (size > 1)
        return kind + "vec" + std::to_string(size);
    return kind.empty() ? "float" : (kind == "i" ? "int" : (kind == "u" ? "uint" : "bool"));
}

} // namespace

bool isFloatType(std::string_view type) {
    return isNumericType(type) && (type == "float" || type.starts_with("vec") || type.starts_with("mat"));
}

Expressions::Expressions(const Code& code, const Outline& outline)
    : code(code), outline(outline), running(code.size()) {
    for (const Variable& variable : outline.variables)
        variables[code[variable.name]].push_back(&variable);
    for (const Function& function : outline.functions)
        functions.emplace(code[function.name], &function);
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == "precision" && code[at + 2] == "float")
            defaults[at] = code[at + 1] != "highp";
    }
    markRunning();
}

void Expressions::markRunning() {
    const auto mark = [&](std::size_t first, std::size_t last, bool value) {
        for (std::size_t at = first; at <= last && at < running.size(); ++at)
            running[at] = value;
    };
    for (const Function& function : outline.functions)
        mark(function.open, function.close, true);
    for (const Variable& variable : outline.variables) {
        const bool isConstant = variable.isConstant && variable.kind == Variable::Kind::Local;
        mark(variable.name, isConstant ? variable.statementEnd : variable.declaratorEnd, false);
    }
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at + 1] == "(" &&
            (code[at] == "mix" || (code[at].starts_with("tex") && code[at].ends_with("Offset")))) {
            std::size_t last = at + 2;
            while (code[valueEnd(last) + 1] == ",")
                last = valueEnd(last) + 2;
            // An offset must stay a constant. With a bool to select by, mix ignores the value that it does not take.
            if (code[at] != "mix")
                mark(last, code.partner(at + 1), false);
            else if (isSelector(last, code.partner(at + 1)))
                mark(at + 2, last - 1, false);
        }
        if (code[at] == "case")
            mark(at, code.next(at, ":"), false);
        if (code[at + 1] == "[" && (isNumericType(code[at]) || outline.structs.contains(code[at])))
            mark(at + 1, code.partner(at + 1), false);
    }
}

const Variable* Expressions::variableAt(std::size_t at) const {
    const auto named = variables.find(code[at]);
    if (named == variables.end() || code[at - 1] == "." || code[at + 1] == "(")
        return nullptr;
    for (auto each = named->second.rbegin(); each != named->second.rend(); ++each) {
        const Variable* variable = *each;
        // A name in its own initializer still means the outer one.
        if (variable->name < at && at <= variable->scopeEnd &&
            (!variable->hasInitializer || valueEnd(variable->name) < at))
            return variable;
    }
    return nullptr;
}

std::optional<Access> Expressions::accessAt(std::size_t at) const {
    Access access{variableAt(at), at};
    if (access.variable == nullptr)
        return {};
    std::string& type = access.type = access.variable->type;
    bool isArray = access.variable->isArray;
    for (std::size_t next = at + 1; code[next] == "[" || (code[next] == "." && code[next + 2] != "(");
         next = access.last + 1) {
        access.last = code[next] == "[" ? code.partner(next) : next + 1;
        const auto members = outline.structs.find(type);
        if (code[next] == "[" && std::exchange(isArray, false)) {
            access.indices.push_back({next, code.textOf(at, next) + ".length()"});
        } else if (code[next] == "[" && isNumericType(type)) {
            const bool isMatrix = type.starts_with("mat");
            access.indices.push_back({next, {isMatrix ? type[3] : type.back()}});
            type = isMatrix ? std::string("vec") + type.back() : resized(type, 1);
        } else if (members == outline.structs.end()) {
            type = contains(type, "vec") ? resized(type, code[next + 1].size()) : "";
        } else {
            const auto member = std::ranges::find(members->second, code[next + 1],
                                                  [&](const Variable& each) { return code[each.name]; });
            isArray = member != members->second.end() && member->isArray;
            type = member != members->second.end() ? member->type : "";
        }
    }
    if (isArray || code[access.last + 1] == ".")
        type.clear();
    return access;
}

std::size_t Expressions::operandEnd(std::size_t at) const {
    const auto isStep = [&](std::size_t each) { return code[each] == "++" || code[each] == "--"; };
    while (isStep(at) || (code[at].size() == 1 && contains("+-!~", code[at])))
        ++at;
    for (at = std::max(at, code.partner(at));; at = code[at + 1] == "." ? at + 2 : code.partner(at + 1)) {
        if (code[at + 1] != "(" && code[at + 1] != "[" && code[at + 1] != "." && !isStep(at + 1))
            return at;
    }
}

std::pair<std::vector<const Function*>, std::size_t> Expressions::callAround(std::size_t at) const {
    if (code[at - 1] != "(" && code[at - 1] != ",")
        return {};
    std::size_t position = 0;
    for (--at; code[at] != "(" && code[at] != ";" && code[at] != "{"; at = std::min(at, code.partner(at)) - 1)
        position += code[at] == "," ? 1 : 0;
    static const Function modf{.writes = {false, true}};
    std::vector<const Function*> callees(code[at - 1] == "modf" && position == 1 ? 1 : 0, &modf);
    for (auto [each, end] = functions.equal_range(code[at - 1]); each != end && code[at] == "("; ++each)
        callees.push_back(each->second);
    return {callees, position};
}

std::optional<bool> Expressions::isWrittenArgument(std::size_t at) const {
    const auto call = callAround(at);
    if (call.first.empty())
        return {};
    return std::ranges::any_of(call.first, [&](const Function* each) {
        return call.second < each->writes.size() && each->writes[call.second];
    });
}

bool Expressions::isSelector(std::size_t first, std::size_t end) const {
    const std::string_view word = code[first];
    const auto access = accessAt(first);
    if (word.starts_with("lessThan") || word.starts_with("greaterThan") || word.starts_with("bvec") ||
        word == "equal" || word == "notEqual")
        return true;
    if (code.next(first, "?") < end)
        return false;
    for (std::size_t at = first; at < end; at = code.partner(at) + 1) {
        if (code[at] == "<" || code[at] == ">" || code[at] == "<=" || code[at] == ">=")
            return true;
    }
    return access && (access->type == "bool" || access->type.starts_with("bvec"));
}

bool Expressions::isHalf(const Variable& variable) const {
    return isFloatType(variable.type) &&
           (variable.precision.empty() ? std::prev(defaults.upper_bound(variable.name))->second
                                       : variable.precision != "highp");
}

bool Expressions::areHalf(std::size_t first, std::size_t last) const {
    bool hasHalf = false;
    for (std::size_t at = first; at <= last; ++at) {
        const Variable* variable = variableAt(at);
        const bool isUnknown = variable == nullptr && isIdentifier(code[at]) && code[at - 1] != "." &&
                               (code[at + 1] != "(" || isFunction(code[at]));
        if (isUnknown || (variable != nullptr && !isHalf(*variable) &&
                          (isFloatType(variable->type) || outline.structs.contains(variable->type))))
            return false;
        hasHalf = hasHalf || (variable != nullptr && isHalf(*variable));
    }
    return hasHalf;
}

} // namespace toon::sanitizer
