#include "shader/syntax.h"

#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::size_t tokenLength(std::string_view text) {
    if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
        std::size_t end = 1;
        while (end < text.size() && (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '.' ||
                                     (contains("+-", text.substr(end, 1)) && contains("eE", text.substr(end - 1, 1)) &&
                                      !text.starts_with("0x"))))
            ++end;
        return end;
    }
    for (const std::string_view pair : {"<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
                                        "||",  "^^",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="}) {
        if (text.starts_with(pair))
            return pair.size();
    }
    return firstToken(text).size();
}

class Outliner {
public:
    explicit Outliner(const Code& code) : code(code) {}

    Outline run() {
        for (std::size_t at = 0; at < code.size(); ++at)
            at = readGlobal(at);
        return std::move(outline);
    }

private:
    using Kind = Variable::Kind;

    /// Reads qualifiers and a type. Returns where the first name would be, or nothing if there is no type.
    std::optional<std::size_t> readType(std::size_t at, Variable& variable) {
        constexpr std::array plain{"flat", "smooth", "noperspective", "centroid", "invariant", "inout"};
        for (;; ++at) {
            const std::string_view word = code[at];
            const bool isParameter = variable.kind == Kind::Parameter;
            if (word == "layout")
                at = code.partner(at + 1);
            else if (word == "const")
                variable.isConstant = true;
            else if (word == "highp" || word == "mediump" || word == "lowp")
                variable.precision = word;
            else if (word == "out")
                variable.kind = isParameter ? Kind::OutParameter : Kind::Output;
            else if (word == "in" || word == "uniform")
                variable.kind = isParameter ? Kind::Parameter : (word == "in" ? Kind::Input : Kind::Uniform);
            else if (std::ranges::count(plain, word) == 0)
                break;
        }
        if (code[at] == "struct" && code[at + 2] == "{")
            return readStruct(at, variable);
        variable.type = code[at];
        if (!isNumericType(code[at]) && code[at] != "void" && !contains(code[at], "sampler") &&
            !outline.structs.contains(code[at]))
            return {};
        variable.isArray = code[at + 1] == "[";
        return (variable.isArray ? code.partner(at + 1) : at) + 1;
    }

    std::size_t readStruct(std::size_t at, Variable& variable) {
        variable.type = code[at + 1];
        std::vector<Variable> members;
        const std::size_t close = code.partner(at + 2);
        for (std::size_t next = at + 3; next < close; next = code.next(next, ";") + 1) {
            Variable member{Kind::Member};
            if (const auto name = code[next] == "struct" ? std::nullopt : readType(next, member))
                readDeclarators(*name, member, members);
        }
        outline.structs[variable.type] = std::move(members);
        return close + 1;
    }

    void readDeclarators(std::size_t at, Variable shared, std::vector<Variable>& found) const {
        shared.statementEnd = code.next(at, ";");
        for (; at < shared.statementEnd && isIdentifier(code[at]); at = code.next(at, ",;") + 1) {
            Variable& variable = found.emplace_back(shared);
            variable.name = at;
            variable.isArray = shared.isArray || code[at + 1] == "[";
            variable.declaratorEnd = code[at + 1] == "[" ? code.partner(at + 1) : at;
            variable.hasInitializer = code[variable.declaratorEnd + 1] == "=";
        }
    }

    /// Returns its last token.
    std::size_t readGlobal(std::size_t at) {
        Variable variable{.kind = Kind::Global, .scopeEnd = code.size()};
        const auto name = code[at] == "precision" ? std::nullopt : readType(at, variable);
        if (name && code[*name + 1] == "(") {
            const std::size_t open = code.partner(*name + 1) + 1;
            return code[open] == "{" ? readFunction({*name, open, code.partner(open)}) : open;
        }
        if (name)
            readDeclarators(*name, variable, outline.variables);
        return code.next(at, ";");
    }

    std::size_t readFunction(Function function) {
        for (std::size_t at = function.name + 2; at + 1 < function.open; at = code.next(at, ",") + 1) {
            Variable parameter{.kind = Kind::Parameter, .statementEnd = function.open, .scopeEnd = function.close};
            const auto name = readType(at, parameter);
            function.writes.push_back(parameter.kind == Kind::OutParameter || code[at] == "inout" ||
                                      code[at + 1] == "inout");
            if (!name || !isIdentifier(code[*name]))
                continue;
            parameter.name = *name;
            parameter.isArray = parameter.isArray || code[*name + 1] == "[";
            outline.variables.push_back(parameter);
        }
        std::vector<std::size_t> scopes;
        for (std::size_t at = function.open; at < function.close; ++at) {
            const bool isLoopHead = code[at] == "(" && code[at - 1] == "for";
            if (code[at] == "{")
                scopes.push_back(code.partner(at));
            else if (code[at] == "}")
                scopes.pop_back();
            if (!isLoopHead && !contains("{};:", code[at]))
                continue;
            Variable local{.scopeEnd = isLoopHead ? endOfStatement(code.partner(at) + 1) : scopes.back(),
                           .isInLoopHead = isLoopHead};
            const auto name = readType(at + 1, local);
            if (name)
                readDeclarators(*name, local, outline.variables);
            at = name && code[at + 1] == "struct" ? *name - 1 : at;
        }
        outline.functions.push_back(function);
        return function.close;
    }

    [[nodiscard]] std::size_t endOfStatement(std::size_t at) const {
        while (code[at] == "for" || code[at] == "while" || code[at] == "if")
            at = code.partner(at + 1) + 1;
        return code[at] == "{" ? code.partner(at) : code.next(at, ";");
    }

    const Code& code;
    Outline outline;
};

} // namespace

Code::Code(Source lines) : source(std::move(lines)) {
    std::vector<std::size_t> open;
    for (std::size_t line = 0; line < source.size(); ++line) {
        std::string_view rest = directiveOf(source[line].text).name.empty() ? source[line].text : std::string_view();
        for (std::string_view text = trim(rest); !text.empty(); text = trim(rest)) {
            const std::string_view token = text.substr(0, tokenLength(text));
            tokens.push_back({std::string(token), line, text.data() != rest.data(), tokens.size()});
            rest = text.substr(token.size());
            if (contains("([{", token))
                open.push_back(tokens.size() - 1);
            if (!contains(")]}", token))
                continue;
            isBalanced = isBalanced && !open.empty() &&
                         std::string_view("([{").find(tokens[open.back()].text) == std::string_view(")]}").find(token);
            if (open.empty())
                continue;
            std::swap(tokens[open.back()].partner, tokens.back().partner);
            open.pop_back();
        }
    }
    isBalanced = isBalanced && open.empty();
}

std::string_view Code::operator[](std::size_t at) const {
    return at < size() ? std::string_view(tokens[at].text) : std::string_view();
}

std::size_t Code::next(std::size_t at, std::string_view any) const {
    while (at < size() && partner(at) >= at && !(tokens[at].text.size() == 1 && contains(any, tokens[at].text)))
        at = partner(at) + 1;
    return at;
}

std::string Code::textOf(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t at = first; at < std::min(end, size()); ++at)
        text.append(at > first && (tokens[at].followsBlank || tokens[at].line != tokens[at - 1].line) ? " " : "")
            .append(tokens[at].text);
    return text;
}

Source Code::rewritten() const {
    Source result = source;
    for (std::size_t at = 0; at < size(); ++at) {
        const Token& token = tokens[at];
        std::string& text = result[token.line].text;
        if (at == 0 || tokens[at - 1].line != token.line)
            text.resize(text.find_first_not_of(" \t"));
        else if (token.followsBlank)
            text += ' ';
        const auto edit = edits.find(at);
        text += edit == edits.end() ? token.text
                                    : edit->second.before + edit->second.text.value_or(token.text) + edit->second.after;
    }
    return result;
}

Outline outlineOf(const Code& code) {
    return code.isBalanced ? Outliner(code).run() : Outline();
}

bool isNumericType(std::string_view word) {
    if (word == "float" || word == "int" || word == "uint" || word == "bool")
        return true;
    word.remove_prefix(word.size() == 5 && contains("iub", word.substr(0, 1)) && word[1] == 'v' ? 1 : 0);
    const auto isSide = [&](std::size_t at) { return word[at] >= '2' && word[at] <= '4'; };
    return (word.size() == 4 && (word.starts_with("vec") || word.starts_with("mat")) && isSide(3)) ||
           (word.size() == 6 && word.starts_with("mat") && isSide(3) && word[4] == 'x' && isSide(5));
}

} // namespace toon
