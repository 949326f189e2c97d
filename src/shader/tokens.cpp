#include "shader/tokens.h"

#include "base/text.h"

#include <algorithm>

namespace toon {
namespace {

bool isWordCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

struct Token {
    std::string_view text;
    const Place* place;
};

std::vector<Token> codeTokens(const Source& source) {
    std::vector<Token> tokens;
    for (const Line& line : source) {
        if (!directiveOf(line.text).name.empty())
            continue;
        for (const std::string_view text : tokenize(line.text))
            tokens.push_back({text, &line.place});
    }
    return tokens;
}

/// Reads one declaration, from after its qualifier, and returns the position of its semicolon.
std::size_t readDeclaration(const std::vector<Token>& tokens, std::size_t at, const Declaration& layout,
                            Declarations& found) {
    int braces = 0;
    int brackets = 0;
    bool inInitializer = false;
    bool isBlock = false;
    Declaration* last = nullptr;
    for (; at + 1 < tokens.size() && (braces > 0 || tokens[at].text != ";"); ++at) {
        const std::string_view text = tokens[at].text;
        const std::string_view next = tokens[at + 1].text;
        braces += int(text == "{") - int(text == "}");
        brackets += int(text == "(" || text == "[") - int(text == ")" || text == "]");
        isBlock = isBlock || next == "{";
        if (brackets > 0)
            continue;
        if (text == "=" && last != nullptr)
            last->hasInitializer = true;
        inInitializer = text == "=" || (inInitializer && (text != "," || braces > 0));
        if (!inInitializer && isIdentifier(text) && contains(";,[={", next))
            last = &found
                        .try_emplace(std::string(text),
                                     Declaration{*tokens[at].place, false, layout.hasLayout, layout.location, isBlock})
                        .first->second;
    }
    return at;
}

} // namespace

std::string_view firstToken(std::string_view text) {
    text = trim(text);
    const auto length = std::size_t(std::ranges::find_if_not(text, isWordCharacter) - text.begin());
    return text.substr(0, std::max<std::size_t>(length, 1));
}

std::vector<std::string_view> tokenize(std::string_view text) {
    std::vector<std::string_view> tokens;
    text = trim(text);
    while (!text.empty()) {
        tokens.push_back(firstToken(text));
        text = trim(text.substr(tokens.back().size()));
    }
    return tokens;
}

bool isIdentifier(std::string_view token) {
    return !token.empty() && std::isdigit(static_cast<unsigned char>(token[0])) == 0 &&
           std::ranges::all_of(token, isWordCharacter);
}

bool hasWord(std::string_view text, std::string_view word) {
    return contains(text, word) && std::ranges::count(tokenize(text), word) > 0;
}

bool hasWord(const Source& source, std::string_view word) {
    return std::ranges::any_of(source, [&](const Line& line) { return hasWord(line.text, word); });
}

std::string replaceWords(std::string_view text,
                         const std::function<std::optional<std::string>(std::string_view)>& replacement) {
    std::string result;
    const char* copied = text.data();
    for (const std::string_view token : tokenize(text)) {
        if (const auto other = replacement(token)) {
            result.append(copied, token.data()).append(*other);
            copied = token.data() + token.size();
        }
    }
    return result.append(copied, text.data() + text.size());
}

std::string replaceWord(std::string_view text, std::string_view word, std::string_view replacement) {
    return replaceWords(text, [&](std::string_view token) {
        return token == word ? std::optional(std::string(replacement)) : std::nullopt;
    });
}

WordCounts countWords(const Source& source) {
    WordCounts counts;
    for (const Line& line : source) {
        for (const std::string_view token : tokenize(line.text)) {
            if (isIdentifier(token))
                ++counts[std::string(token)];
        }
    }
    return counts;
}

Directive directiveOf(std::string_view line) {
    line = trim(line);
    if (!line.starts_with('#'))
        return {};
    line = trim(line.substr(1));
    const std::string_view name = firstToken(line);
    return {name, trim(line.substr(name.size()))};
}

Declarations declarationsOf(const Source& source, std::string_view qualifier) {
    const std::vector<Token> tokens = codeTokens(source);
    Declarations found;
    int parentheses = 0;
    Declaration layout;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view text = tokens[i].text;
        parentheses += int(text == "(") - int(text == ")");
        if (text == "location" && i + 2 < tokens.size()) {
            const std::string number(tokens[i + 2].text);
            layout.hasLayout = true;
            layout.location =
                isIdentifier(number) ? std::nullopt : std::optional(std::strtoul(number.c_str(), nullptr, 0));
        }
        const bool declares = text == qualifier && parentheses == 0;
        if (declares)
            i = readDeclaration(tokens, i + 1, layout, found);
        // Starting afresh here keeps the two halves of an #if from unbalancing the count.
        if (declares || text == ";" || text == "{") {
            parentheses = 0;
            layout = {};
        }
    }
    return found;
}

} // namespace toon
