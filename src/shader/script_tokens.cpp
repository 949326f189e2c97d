#include "shader/script_tokens.h"

#include "base/text.h"

#include <algorithm>

namespace toon {
namespace {

using Kind = ScriptToken::Kind;

class Scanner {
public:
    Scanner(std::string_view script, int line) : rest(script), line(line) {}

    std::vector<ScriptToken> run() {
        while (!rest.empty()) {
            const char first = rest.front();
            if (static_cast<unsigned char>(first) <= ' ')
                take(1);
            else if (rest.starts_with("//"))
                take(rest.find('\n'));
            else if (rest.starts_with("/*"))
                take(std::min(rest.find("*/", 2), rest.size()) + 2);
            else if (first == '"' || first == '\'' || (first == '/' && mayStartPattern()))
                readQuoted(first);
            else if (first == '`' || (first == '}' && !holes.empty() && holes.back() == 0))
                readTemplate();
            else
                readPlain();
        }
        return std::move(tokens);
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        line += int(std::ranges::count(taken, '\n'));
        return taken;
    }

    void add(Kind kind, std::size_t count) {
        const int start = line;
        tokens.push_back({kind, std::string(take(count)), start});
    }

    /// After a value a slash divides, and after '<' it closes a JSX tag.
    [[nodiscard]] bool mayStartPattern() const {
        return tokens.empty() || tokens.back().is("return") ||
               (tokens.back().kind == Kind::Mark && !contains(")]}<", tokens.back().text));
    }

    /// A quote that its line does not close is prose, as in JSX.
    void readQuoted(char quote) {
        std::size_t end = 1;
        while (end < rest.size() && rest[end] != quote && rest[end] != '\n')
            end += rest[end] == '\\' ? 2 : 1;
        const bool isClosed = end < rest.size() && rest[end] == quote;
        take(isClosed && quote == '/' ? end : 1);
        if (isClosed && quote != '/')
            add(Kind::String, end - 1);
        take(isClosed ? 1 : 0);
    }

    void readTemplate() {
        if (rest.front() == '}')
            holes.pop_back();
        add(rest.front() == '}' ? Kind::HoleEnd : Kind::TemplateStart, 1);
        std::size_t end = 0;
        while (end < rest.size() && rest[end] != '`' && !rest.substr(end).starts_with("${"))
            end += rest[end] == '\\' ? 2 : 1;
        add(Kind::TemplateText, end);
        if (rest.starts_with("${"))
            holes.push_back(0);
        add(rest.starts_with("${") ? Kind::HoleStart : Kind::TemplateEnd, rest.starts_with("${") ? 2 : 1);
    }

    void readPlain() {
        const bool isNumber = std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
        const auto length = std::size_t(std::ranges::find_if_not(rest,
                                                                 [&](unsigned char letter) {
                                                                     return std::isalnum(letter) != 0 ||
                                                                            letter == '_' || letter == '$' ||
                                                                            letter > 127 || (isNumber && letter == '.');
                                                                 }) -
                                        rest.begin());
        if (!holes.empty())
            holes.back() += int(rest.front() == '{') - int(rest.front() == '}');
        add(length > 0 ? Kind::Word : Kind::Mark,
            length > 0 ? length : (rest.starts_with("=>") || rest.starts_with("==") ? 2 : 1));
    }

    std::string_view rest;
    int line;
    /// For each open `${`, the braces that are open within it.
    std::vector<int> holes;
    std::vector<ScriptToken> tokens;
};

} // namespace

std::vector<ScriptToken> tokenizeScript(std::string_view script, int firstLine) {
    return Scanner(script, firstLine).run();
}

} // namespace toon
