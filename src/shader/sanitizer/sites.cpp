#include "shader/sanitizer/sites.h"

#include "base/text.h"
#include "shader/sanitizer/unset.h"
#include "shader/tokens.h"
#include "shader/zeroing.h"

#include <algorithm>

namespace toon::sanitizer {
namespace {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool isAssignment(std::string_view word) {
    return word.ends_with('=') && !isAmong(word, {"==", "!=", "<=", ">="});
}

std::string unsetValue(const std::string& type) {
    if (isFloatType(type))
        return fmt::format("({}(0.0) + tb_unsetFloat)", type);
    return type + (type[0] == 'b' ? "(false)" : "(tb_unsetInt)");
}

} // namespace

SiteFinder::SiteFinder(Code& code, const Outline& outline, std::vector<Site>& sites, bool isVertex)
    : code(code), outline(outline), expressions(code, outline), sites(sites), isVertex(isVertex) {}

std::string SiteFinder::open(const std::string& check, Undefined kind, std::size_t at, std::string subject) {
    constexpr std::size_t longest = 48;
    // The preprocessor has put blanks where nobody writes them.
    for (const auto& [spaced, tight] : {std::pair(" . ", "."), {" .", "."}, {" [", "["}, {"(- ", "(-"}})
        subject = replaceAll(subject, spaced, tight);
    if (subject.starts_with("- "))
        subject.erase(1, 1);
    sites.push_back({kind, code.placeOf(at),
                     subject.size() > longest ? subject.substr(0, longest) + "..." : std::move(subject), isVertex});
    if (check != "tb_index" && check != "tb_readBool")
        used.insert(check);
    return fmt::format("{}({}, ", check, sites.size());
}

void SiteFinder::wrap(const std::string& check, Undefined kind, std::size_t first, std::size_t last) {
    wraps.push_back({first, last, " " + open(check, kind, first, code.textOf(first, last + 1)), ")"});
}

void SiteFinder::checkCall(std::size_t at) {
    using enum Undefined;
    static const std::map<std::string_view, Undefined> replaced{{"pow", Pow},   {"smoothstep", Smoothstep},
                                                                {"sqrt", Sqrt}, {"inversesqrt", Sqrt},
                                                                {"log", Log},   {"log2", Log},
                                                                {"asin", Asin}, {"acos", Acos},
                                                                {"atan", Atan}};
    const std::string name(code[at]);
    const std::size_t close = code.partner(at + 1);
    const std::size_t firstEnd = expressions.valueEnd(at + 2);
    if (const auto kind = replaced.find(name); kind != replaced.end() && (name != "atan" || firstEnd + 1 < close)) {
        code.replace(at, "");
        code.replace(at + 1, open("tb_" + name, kind->second, at, name));
    }
    if (name == "mod")
        checkDivision(firstEnd + 1);
    const bool takesLength = isAmong(name, {"normalize", "length"}) && code[at - 1] != ".";
    if (takesLength && expressions.areHalf(at, close))
        wraps.push_back(
            {at + 2, close - 1, open("tb_squared", Overflow, at, "the square of " + code.textOf(at + 2, close)), ")"});
    if (name == "distance" && expressions.areHalf(at, close)) {
        code.replace(at, "");
        code.replace(at + 1, open("tb_distance", Overflow, at, "the square of " + code.textOf(at, close + 1)));
    }
    if (name == "normalize")
        wrap("tb_direction", Normalize, at + 2, close - 1);
    if (isAmong(name, {"dot", "pow", "exp", "exp2"}) && expressions.areHalf(at, close))
        wrap("tb_half", Overflow, at, close);
}

void SiteFinder::checkDivision(std::size_t at) {
    const std::size_t last =
        code[at] == "/" || code[at] == "%" ? expressions.operandEnd(at + 1) : expressions.valueEnd(at + 1);
    const std::string_view mantissa = code[last].substr(0, code[last].find_first_of("eE"));
    if (last > at + 1 || isIdentifier(code[last]) ||
        mantissa.find_first_of("123456789abcdABCD") == std::string_view::npos)
        wrap("tb_divisor", Undefined::Division, at + 1, last);
}

void SiteFinder::checkProduct(std::size_t at) {
    const bool followsSign = isAmong(code[at - 1], {"+", "-"}) && !isAmong(code[at - 2], {"*", "/", "%", "+", "-"});
    if (!followsSign && !isAssignment(code[at - 1]) &&
        !isAmong(code[at - 1], {"(", ",", "?", ":", "<", ">", "<=", ">=", "return"}))
        return;
    if (code.partner(at) < at || code[at] == ";")
        return;
    const std::size_t firstEnd = expressions.operandEnd(at);
    std::size_t last = firstEnd;
    while (isAmong(code[last + 1], {"*", "/"}))
        last = expressions.operandEnd(last + 2);
    if (last > firstEnd && expressions.areHalf(at, last))
        wrap("tb_half", Undefined::Overflow, at, last);
    const std::size_t productEnd = last;
    while (!followsSign && isAmong(code[last + 1], {"+", "-", "*", "/", "%"}))
        last = expressions.operandEnd(last + 2);
    if (last > productEnd && expressions.areHalf(at, last))
        wrap("tb_half", Undefined::Overflow, at, last);
}

void SiteFinder::checkIndices(std::size_t at, const Access& access) {
    // These take only constant indices, which the compiler checks.
    if (contains(access.variable->type, "sampler") ||
        (access.variable->kind == Variable::Kind::Output && access.variable->isArray && !isVertex))
        return;
    for (const auto& [bracket, count] : access.indices) {
        const std::size_t close = code.partner(bracket);
        if ((close > bracket + 2 || isIdentifier(code[bracket + 1])) && !contains(access.type, "sampler"))
            wraps.push_back({bracket + 1, close - 1,
                             open("tb_index", Undefined::Index, at, code.textOf(at, bracket)) + "int(",
                             "), " + count + ")"});
    }
}

void SiteFinder::checkRead(std::size_t at, const Access& access) {
    const std::string_view after = code[access.last + 1];
    const bool isWhole = isAmong(after, {",", ")", ";"});
    const std::optional<bool> isWritten = isWhole ? expressions.isWrittenArgument(at) : std::nullopt;
    // A macro puts brackets round what it assigns to.
    const bool isBracketed =
        code[at - 1] == "(" && after == ")" && !isIdentifier(code[at - 2]) &&
        (isAssignment(code[access.last + 2]) || isAmong(code[access.last + 2], {".", "[", "++", "--"}));
    // What a function is given is checked where it reads it.
    if (after == "=" || isBracketed || isWritten.has_value() || !isNumericType(access.type) || access.type[0] == 'b')
        return;
    const bool stepsBefore = isAmong(code[at - 1], {"++", "--"});
    if (!stepsBefore && !isAssignment(after) && !isAmong(after, {"++", "--"})) {
        const bool isHandedOn = isWhole && isAmong(code[at - 1], {"=", "return"});
        wrap(isHandedOn ? "tb_copy" : "tb_read", Undefined::Unset, at, access.last);
        return;
    }
    // What is updated in place is named three times, so naming it must do nothing.
    const std::string text = code.textOf(at, access.last + 1);
    if (contains(text, "++") || contains(text, "--") || contains(text, "(") || contains(text, "="))
        return;
    wraps.push_back({stepsBefore ? at - 1 : at,
                     isAssignment(after) ? expressions.valueEnd(at) : access.last + (stepsBefore ? 0 : 1),
                     fmt::format("({} = {}{}), ", text, open("tb_read", Undefined::Unset, at, text), text), ")"});
}

void SiteFinder::checkFlags() {
    for (const auto& [variable, uses] : flags) {
        if (std::ranges::any_of(uses,
                                [&](std::size_t at) { return expressions.isWrittenArgument(at).value_or(false); }))
            continue;
        const std::string flag = fmt::format("tb_isSet{}", variable->name);
        code.putAfter(variable->declaratorEnd, fmt::format(", {} = false", flag));
        for (const std::size_t at : uses) {
            if (code[at + 1] == "=")
                wraps.push_back({at + 2, expressions.valueEnd(at), "tb_setBool(", ", " + flag + ")"});
            else
                wraps.push_back({at, at, " " + open("tb_readBool", Undefined::Unset, at, std::string(code[at])),
                                 ", " + flag + ")"});
        }
    }
}

void SiteFinder::run() {
    // toonbench's own lines are blamed on the suite file, and the user could not mend them.
    const auto isChecked = [&](std::size_t at) {
        return expressions.runs(at) && !lowercase(code.placeOf(at).file).ends_with(".toml");
    };
    const std::set<const Variable*> suspects = mayBeUnset(code, outline, expressions);
    std::vector<std::size_t> assigned;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (!isChecked(at))
            continue;
        if (code[at + 1] == "(" && isIdentifier(code[at]) && !expressions.isFunction(code[at]))
            checkCall(at);
        if (const auto access = expressions.accessAt(at)) {
            const Variable& variable = *access->variable;
            checkIndices(at, *access);
            if (suspects.contains(&variable))
                checkRead(at, *access);
            if (startsUnset(variable) && variable.kind == Variable::Kind::Local && variable.type == "bool" &&
                !variable.isArray)
                flags[&variable].push_back(at);
            if (isAssignment(code[access->last + 1]) && expressions.isHalf(variable) && !access->type.empty())
                assigned.push_back(code[access->last + 1] == "=" ? access->last + 2 : at);
        }
        if (isAmong(code[at], {"/", "%", "/=", "%="}))
            checkDivision(at);
        checkProduct(at);
    }
    for (const Variable& variable : outline.variables) {
        initialise(code, outline, variable, unsetValue);
        if (variable.hasInitializer && !variable.isArray && expressions.isHalf(variable) &&
            isChecked(variable.name + 2))
            assigned.push_back(variable.name + 2);
    }
    for (const std::size_t at : assigned)
        wrap("tb_half", Undefined::Overflow, at, expressions.valueEnd(at));
    checkFlags();
    std::ranges::stable_sort(wraps, {}, [](const Wrap& each) { return each.last - each.first; });
    for (const Wrap& each : wraps) {
        code.putBefore(each.first, each.before);
        code.putAfter(each.last, each.after);
    }
}

std::string SiteFinder::checkOf(const Variable& output) {
    if (output.isArray || !isNumericType(output.type))
        return {};
    // An output that toonbench declares for the user has its place at the shader's end.
    const bool isOwn = lowercase(code.placeOf(output.name).file).ends_with(".toml");
    const std::string name(code[output.name]);
    return open("tb_read", Undefined::Unset, isOwn ? code.size() - 1 : output.name,
                "the output " + (isOwn ? "colour" : name)) +
           name + ");";
}

} // namespace toon::sanitizer
