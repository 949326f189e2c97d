#include "shader/cocos/macros.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

struct Macro {
    std::optional<std::vector<std::string>> parameters;
    std::string body;
};

/// What follows `#pragma NAME `, if the line is that pragma.
std::optional<std::string_view> pragmaText(const Line& line, std::string_view name) {
    const auto [directive, rest] = directiveOf(line.text);
    if (directive != "pragma" || !rest.starts_with(name) || rest.find_first_of(" \t") != name.size())
        return {};
    return trim(rest.substr(name.size()));
}

/// Takes "(a, f(b, c))" off the front of `text`; nothing if the parenthesis is not closed there.
std::optional<std::vector<std::string>> takeArguments(std::string_view& text) {
    std::vector<std::string> arguments;
    int depth = 0;
    for (std::size_t i = 0, start = 1; i < text.size(); ++i) {
        depth += int(text[i] == '(') - int(text[i] == ')');
        if (depth == 0 || (depth == 1 && text[i] == ',')) {
            arguments.emplace_back(trim(text.substr(start, i - start)));
            start = i + 1;
        }
        if (depth == 0) {
            text.remove_prefix(i + 1);
            return arguments;
        }
    }
    return {};
}

/// What gives a macro its default: `#pragma define-meta`, which until 3.5 was `#pragma define` too.
std::optional<std::string_view> metaText(const Line& line) {
    if (const auto text = pragmaText(line, "define-meta"))
        return text;
    const auto text = pragmaText(line, "define");
    if (!text)
        return {};
    const std::vector<std::string_view> tokens = tokenize(*text);
    constexpr std::array tags{"range", "options", "default", "editor"};
    return tokens.size() == 1 || (tokens.size() > 2 && std::ranges::count(tags, tokens[1]) > 0 && tokens[2] == "(")
               ? text
               : std::nullopt;
}

bool holdsDirectives(std::string_view body) {
    return std::ranges::any_of(split(body, continuationMark),
                               [](std::string_view piece) { return trim(piece).starts_with('#'); });
}

/// The effect compiler takes a plain `#define` too: one that GLSL's own could not be, and until 3.5 any with
/// parameters.
bool needsEffectCompiler(const Line& line, bool isOldEngine) {
    const auto [name, rest] = directiveOf(line.text);
    return name == "define" && (holdsDirectives(rest) || contains(rest, "##") ||
                                (isOldEngine && rest.substr(firstToken(rest).size()).starts_with('(')));
}

class MacroExpander {
public:
    Source run(const Source& source, bool isOldEngine) {
        Source code;
        for (std::size_t i = 0; i < source.size(); ++i) {
            const Line& line = source[i];
            if (auto text = pragmaText(line, "define"); text && !metaText(line)) {
                learn(*text);
            } else if (needsEffectCompiler(line, isOldEngine)) {
                // It lets the body stand on the next line with no backslash.
                const std::string_view head = directiveOf(line.text).rest;
                const bool goesOn = head.find(')') + 1 == head.size() && i + 1 < source.size() &&
                                    directiveOf(source[i + 1].text).name.empty();
                learn(goesOn ? fmt::format("{} {}", head, source[++i].text) : std::string(head));
            } else {
                code.push_back(line);
            }
        }
        Source out;
        for (std::size_t i = 0; i < code.size(); ++i) {
            Line line = code[i];
            std::erase(line.text, continuationMark);
            if (directiveOf(line.text).name.empty())
                joinOpenCall(line, code, i);
            place = line.place;
            const std::string expanded = expand(line.text);
            for (const std::string_view part : split(expanded, continuationMark)) {
                // A macro ends in a bare #pragma to swallow the semicolon after its call.
                if (const auto [name, rest] = directiveOf(part); name != "pragma" || !(rest.empty() || rest == ";"))
                    out.push_back({std::string(part), line.place, line.fault});
            }
        }
        return out;
    }

private:
    void learn(std::string_view text) {
        const std::string name(firstToken(text));
        text.remove_prefix(name.size());
        Macro& macro = macros[name];
        macro.parameters = text.starts_with('(') ? takeArguments(text) : std::nullopt;
        macro.body = trim(text);
        if (!holdsDirectives(macro.body))
            std::ranges::replace(macro.body, continuationMark, ' ');
        else
            macro.body.insert(0, 1, continuationMark);
    }

    /// Pulls in the following lines while a macro's arguments are still open.
    void joinOpenCall(Line& line, const Source& code, std::size_t& index) const {
        if (std::ranges::none_of(tokenize(line.text), [&](std::string_view token) { return macros.contains(token); }))
            return;
        const auto balance = [](const std::string& text) {
            return std::ranges::count(text, '(') - std::ranges::count(text, ')');
        };
        for (auto open = balance(line.text);
             open > 0 && index + 1 < code.size() && directiveOf(code[index + 1].text).name.empty();) {
            line.text.append(" ").append(code[++index].text);
            open += balance(code[index].text);
        }
    }

    std::string substitute(const Macro& macro, const std::vector<std::string>& arguments) {
        const std::string body = replaceWords(macro.body, [&](std::string_view token) -> std::optional<std::string> {
            const auto index = std::size_t(std::ranges::find(*macro.parameters, token) - macro.parameters->begin());
            if (index >= std::min(macro.parameters->size(), arguments.size()))
                return {};
            spend(arguments[index].size());
            return arguments[index];
        });
        return replaceAll(replaceAll(replaceAll(body, " ##", "##"), "## ", "##"), "##", "");
    }

    void spend(std::size_t bytes) {
        written += bytes;
        if (written > limits::shaderBytes || active.size() > limits::includeDepth)
            throw Error(place, "the macros on this line expand too far");
    }

    std::string expand(std::string_view text) {
        spend(text.size() + 16);
        std::string out;
        while (!trim(text).empty()) {
            const std::string_view token = firstToken(text);
            out.append(text.data(), token.data());
            text = {token.data() + token.size(), text.data() + text.size()};
            const auto found = macros.find(token);
            if (found == macros.end() || active.contains(found->first)) {
                out.append(token);
                continue;
            }
            std::string body = found->second.body;
            if (found->second.parameters) {
                std::string_view call = text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
                spend(call.size());
                auto arguments = call.starts_with('(') ? takeArguments(call) : std::nullopt;
                if (!arguments) {
                    out.append(token);
                    continue;
                }
                body = substitute(found->second, *arguments);
                text = call;
            }
            active.insert(found->first);
            out += expand(body);
            active.erase(found->first);
        }
        return out;
    }

    std::map<std::string, Macro, std::less<>> macros;
    std::set<std::string> active;
    std::size_t written = 0;
    Place place;
};

/// The first value of `default(v)`, `options([a, b])` or `range([a, b])`.
std::string metaDefault(std::string_view text) {
    for (const std::string_view key : {"default(", "options(", "range("}) {
        if (const std::size_t at = text.find(key); at != std::string_view::npos) {
            text = trim(text.substr(at + key.size()));
            text.remove_prefix(text.starts_with('[') ? 1 : 0);
            return std::string(trim(text.substr(0, text.find_first_of(",])"))));
        }
    }
    return "0";
}

} // namespace

Source expandEffectMacros(const Source& source, bool isOldEngine) {
    return MacroExpander().run(source, isOldEngine);
}

void addMacroDefaults(const Source& source, Defines& defines) {
    std::set<std::string_view> taken{"defined", "true", "false"};
    for (const Line& line : source) {
        if (const auto [name, rest] = directiveOf(line.text); name == "define")
            taken.insert(firstToken(rest));
    }
    const auto add = [&](std::string_view name, const std::string& value, const Place& place) {
        if (isIdentifier(name) && !taken.contains(name) && !name.starts_with("GL_") && !name.starts_with("__"))
            defines.try_emplace(std::string(name), Define{value, place});
    };
    for (const Line& line : source) {
        if (const auto text = metaText(line))
            add(firstToken(*text), metaDefault(*text), line.place);
    }
    for (const Line& line : source) {
        const auto [name, rest] = directiveOf(line.text);
        if (name != "if" && name != "elif")
            continue;
        bool afterDefined = false;
        for (const std::string_view token : tokenize(rest)) {
            if (!afterDefined)
                add(token, "0", line.place);
            afterDefined = token == "defined" || (afterDefined && token == "(");
        }
    }
}

} // namespace toon
