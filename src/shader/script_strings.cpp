#include "shader/script_strings.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/scripts.h"
#include "shader/tokens.h"

#include <algorithm>
#include <cstring>

namespace toon {
namespace {

using Kind = ScriptToken::Kind;

/// A line that an escape starts stays on the line where it is written.
PlacedText unescaped(const ScriptToken& token, const fs::path& file) {
    PlacedText result;
    Place place{file, token.line};
    for (std::string_view rest = token.text; !rest.empty();) {
        const std::string_view plain = rest.substr(0, rest.find('\\'));
        result.add(plain, place);
        place.line += int(std::ranges::count(plain, '\n'));
        const std::string_view escaped = rest.substr(std::min(rest.size(), plain.size() + 1), 1);
        if (escaped == "\n")
            ++place.line;
        else if (escaped != "r")
            result.add(escaped == "n" ? "\n" : (escaped == "t" ? "\t" : escaped), place);
        rest.remove_prefix(std::min(rest.size(), plain.size() + 2));
    }
    return result;
}

PlacedText placed(std::string_view text, const Place& place) {
    PlacedText result;
    result.add(text, place);
    return result;
}

bool startsText(const ScriptToken& token) {
    return token.kind == Kind::String || token.kind == Kind::TemplateStart;
}

} // namespace

void PlacedText::add(std::string_view piece, Place place) {
    PlacedText more{std::string(piece)};
    for (auto count = std::ranges::count(piece, '\n'); count >= 0; --count, ++place.line)
        more.lines.push_back(place);
    add(more);
}

void PlacedText::add(const PlacedText& more) {
    if (more.lines.empty())
        return;
    // A line belongs to where its first word comes from.
    const std::size_t last = text.find_last_not_of(" \t");
    const bool isBlank = last == std::string::npos || text[last] == '\n';
    if (isBlank && !lines.empty())
        lines.pop_back();
    lines.insert(lines.end(), more.lines.begin() + (isBlank ? 0 : 1), more.lines.end());
    text += more.text;
    if (text.size() > limits::shaderBytes || lines.size() > limits::shaderLines)
        throw Error(lines.front(), "the string passes the limit of {} lines or {} bytes", grouped(limits::shaderLines),
                    grouped(limits::shaderBytes));
}

Source PlacedText::source() const {
    Source result = splitSource(text, {});
    for (Line& line : result)
        line.place = lines.empty() ? Place() : lines[std::size_t(line.place.line)];
    return result;
}

ScriptStrings::ScriptStrings(fs::path script, std::vector<ScriptToken> all, const Defines& defines, std::size_t depth)
    : file(std::move(script)), tokens(std::move(all)), defines(defines), depth(depth) {
    std::string owner;
    int braces = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const ScriptToken& token = tokens[i];
        braces += int(token.is("{")) - int(token.is("}"));
        // A shader that is handed to a function, as to drei's shaderMaterial(), goes by its stage.
        const std::size_t start = i - (at(i - 1).kind == Kind::Word ? 1 : 0);
        if (token.kind == Kind::TemplateStart && (at(start - 1).is("(") || at(start - 1).is(","))) {
            std::string text;
            for (std::size_t next = i; next < tokens.size() && tokens[next].kind != Kind::TemplateEnd; ++next)
                text += tokens[next].text;
            if (contains(text, "void main") && contains(text, "}"))
                bindings.push_back(
                    {contains(text, "_Position") || contains(text, "project_vertex") ? "vertex" : "fragment", owner,
                     start});
        }
        if (token.kind != Kind::Word && token.kind != Kind::String)
            continue;
        const auto value = valueAfter(i);
        if (braces <= 0 && (value || at(i - 1).is("class") || at(i - 1).is("function")))
            owner = token.text;
        if (value)
            bindings.push_back({token.text, owner, *value});
    }
}

const ScriptToken& ScriptStrings::at(std::size_t position) const {
    static const ScriptToken end;
    return position < tokens.size() ? tokens[position] : end;
}

std::size_t ScriptStrings::endOfBrackets(std::size_t open) const {
    int inside = 0;
    do {
        const ScriptToken& token = at(open++);
        inside += token.kind != Kind::Mark || token.text.size() != 1
                      ? 0
                      : int(contains("([{", token.text)) - int(contains(")]}", token.text));
    } while (inside > 0 && open < tokens.size());
    return open;
}

std::optional<std::size_t> ScriptStrings::valueAfter(std::size_t name) const {
    std::size_t next = name + 1;
    const auto skipType = [&] { next += at(next).is(":") && at(next + 1).is("string") ? 2 : 0; };
    if (at(name).is("default") && at(name - 1).is("export"))
        return next;
    if (at(next).is("(") && at(next + 1).is(")")) {
        next += 2;
        skipType();
        return at(next).is("{") && at(next + 1).is("return") ? std::optional(next + 2) : std::nullopt;
    }
    next += at(next).is("]") ? 1 : 0;
    skipType();
    if (!at(next).is("=") && !at(next).is(":"))
        return {};
    // A function of no arguments that only returns its text.
    if (at(++next).is("(") && at(next + 1).is(")") && at(next + 2).is("=>"))
        next += at(next + 3).is("{") && at(next + 4).is("return") ? 5 : 3;
    return next;
}

std::vector<const ScriptStrings::Binding*> ScriptStrings::matching(const std::string& name) const {
    std::vector<const Binding*> found;
    for (const Binding& each : bindings) {
        if (contains(name, each.name) && (name == each.name || name == each.owner + "." + each.name ||
                                          name == fmt::format("{}:{}", each.name, at(each.value).line)))
            found.push_back(&each);
    }
    return found;
}

std::vector<const ScriptStrings::Binding*> ScriptStrings::candidates(const std::string& name) const {
    const std::vector<const Binding*> all = matching(name);
    std::vector<const Binding*> own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](const Binding* each) {
        const ScriptToken& first = at(each->value);
        return startsText(first) || at(each->value + 1).kind == Kind::TemplateStart ||
               ((first.is("[") || first.is("{") || first.is("(")) && startsText(at(each->value + 1))) ||
               (first.kind == Kind::Word && !isIdentifier(first.text) && first.text.front() != '$');
    });
    if (own.empty())
        std::ranges::copy_if(all, std::back_inserter(own), [&](const Binding* each) {
            return at(each->value).text != each->name && !at(each->value).is("string");
        });
    return own;
}

PlacedText ScriptStrings::named(const std::string& name) {
    if (depth > 2 * limits::includeDepth)
        throw Error({file}, "the imports of '{}' lead in a circle", name);
    const std::vector<const Binding*> found = candidates(name);
    if (found.size() == 1) {
        std::size_t position = found.front()->value;
        PlacedText text = sum(position);
        const ScriptToken& next = at(position);
        // Braces are JSX's, and the tag goes on after them.
        if (!at(found.front()->value).is("{") && next.kind == Kind::Mark && !next.text.empty() &&
            contains("*/-?.(", next.text))
            cannotSettle(position);
        return text;
    }
    if (const auto text = found.empty() ? imported(name, "") : std::nullopt)
        return *text;
    const std::vector<std::string> names = depth == 0 ? shaderNames() : std::vector<std::string>();
    throw Error({file}, "{} '{}'{}", found.empty() ? "there is no string named" : "several strings are named", name,
                names.empty() ? "" : "; after the '#' can stand " + join(names, ", "));
}

std::vector<std::string> ScriptStrings::shaderNames() {
    std::vector<std::string> names;
    for (const Binding& each : bindings) {
        if (!startsText(at(each.value)) && !startsText(at(each.value + 1)))
            continue;
        std::size_t end = each.value;
        try {
            if (!contains(sum(end).text, "main"))
                continue;
        } catch (const Error&) {
            // It is listed, so that choosing it says what is wrong.
            if (at(each.value).kind != Kind::TemplateStart || std::ranges::count(at(each.value + 1).text, '\n') == 0)
                continue;
        }
        for (const std::string& form :
             {each.name, each.owner + "." + each.name, fmt::format("{}:{}", each.name, at(each.value).line)}) {
            if (candidates(form) == std::vector{&each}) {
                names.push_back(form);
                break;
            }
        }
    }
    return names;
}

void ScriptStrings::cannotSettle(std::size_t position) const {
    throw Error(
        {file, at(position).line},
        "what '{}' gives here cannot be resolved without running the script; only strings, numbers and constants "
        "can. For a plain ${{NAME}}, set `defines.NAME` in the suite",
        at(position).text);
}

PlacedText ScriptStrings::sum(std::size_t& position) {
    if (++depth > 2 * limits::includeDepth || ++steps > limits::shaderLines)
        throw Error({file, at(position).line}, "this string refers to itself, or is nested too deep");
    const std::shared_ptr<void> leave(nullptr, [&](void*) { --depth; });
    PlacedText text = term(position);
    while (at(position).is("+")) {
        // Between numbers it would be arithmetic.
        if (std::strspn(text.text.c_str(), "0123456789.-") == text.text.size() && !text.text.empty())
            cannotSettle(position);
        text.add(term(++position));
    }
    return text;
}

PlacedText ScriptStrings::term(std::size_t& position) {
    // A tag such as glsl`...` only asks an editor for colours.
    position += at(position).kind == Kind::Word && at(position + 1).kind == Kind::TemplateStart ? 1 : 0;
    const ScriptToken& first = at(position);
    PlacedText text;
    if (first.kind == Kind::String) {
        text = unescaped(tokens[position++], file);
    } else if (first.kind == Kind::TemplateStart) {
        text = templateText(position);
    } else if (first.is("[")) {
        text = joined(position);
    } else if (first.is("(") || first.is("{")) {
        const std::size_t end = endOfBrackets(position);
        text = sum(++position);
        if (++position != end)
            cannotSettle(position - 1);
    } else if (first.is("-") ||
               (first.kind == Kind::Word && std::isdigit(static_cast<unsigned char>(first.text[0])) != 0)) {
        // JavaScript prints 1.0 as 1.
        const double sign = first.is("-") ? -1 : 1;
        position += first.is("-") ? 1 : 0;
        char* end = nullptr;
        text = placed(fmt::format("{}", sign * std::strtod(at(position).text.c_str(), &end)), {file, first.line});
        if (at(position).text.empty() || *end != '\0')
            cannotSettle(position);
        ++position;
    } else if (first.kind == Kind::Word) {
        text = reference(position);
    } else {
        cannotSettle(position);
    }
    for (; at(position).is(".") && (at(position + 1).is("trim") || at(position + 1).is("toFixed"));
         position = endOfBrackets(position + 2)) {
        if (at(position + 1).is("toFixed") && !isIdentifier(text.text))
            text.text = fmt::format("{:.{}f}", std::strtod(text.text.c_str(), nullptr),
                                    std::clamp(std::atoi(at(position + 3).text.c_str()), 0, 20));
    }
    return text;
}

PlacedText ScriptStrings::templateText(std::size_t& position) {
    PlacedText text;
    for (++position; at(position).kind == Kind::TemplateText;) {
        text.add(unescaped(tokens[position], file));
        const bool hasHole = at(position + 1).kind == Kind::HoleStart;
        position += 2;
        if (!hasHole)
            break;
        text.add(sum(position));
        if (at(position++).kind != Kind::HoleEnd)
            cannotSettle(position - 1);
    }
    return text;
}

PlacedText ScriptStrings::joined(std::size_t& position) {
    const std::size_t end = endOfBrackets(position);
    if (!at(end).is(".") || !at(end + 1).is("join") || at(end + 3).kind != Kind::String)
        cannotSettle(position);
    const PlacedText separator = unescaped(at(end + 3), file);
    PlacedText text;
    for (++position; position + 1 < end; ++position) {
        text.add(sum(position));
        text.add(separator);
        if (!at(position).is(",") && position + 1 != end)
            cannotSettle(position);
    }
    position = endOfBrackets(end + 2);
    return text;
}

PlacedText ScriptStrings::reference(std::size_t& position) {
    const std::size_t start = position;
    std::vector<std::string> path{at(position++).text};
    while ((at(position).is(".") && !at(position + 1).is("trim") && !at(position + 1).is("toFixed")) ||
           (at(position).is("[") && at(position + 1).kind == Kind::String)) {
        path.push_back(at(position + 1).text);
        position += at(position).is("[") ? 3 : 2;
    }
    position += at(position).is("(") && at(position + 1).is(")") ? 2 : 0;
    const Place place{file, at(start).line};
    const std::string owner = path.size() > 1 ? path[path.size() - 2] : "";
    if (owner == "ShaderChunk" && candidates(path.back()).empty())
        return {fmt::format("\n#include <{}>\n", path.back()), {place, place, place}};
    if (defines.contains(path.back()))
        return placed(path.back(), place);
    for (const std::string& name : {owner + "." + path.back(), path.back()}) {
        if (candidates(name).size() == 1 && !at(position).is("("))
            return named(name);
    }
    if (auto text = at(position).is("(") ? std::nullopt : imported(path.front(), path.size() > 1 ? path.back() : ""))
        return std::move(*text);
    cannotSettle(start);
}

std::optional<PlacedText> ScriptStrings::imported(const std::string& name, const std::string& member) {
    for (std::size_t start = 0; start < tokens.size(); ++start) {
        std::optional<std::string> wanted;
        std::size_t end = start + 1;
        for (bool inBraces = false; at(start).is("import") && end < tokens.size() && at(end).kind != Kind::String;
             ++end) {
            inBraces = inBraces || at(end).is("{");
            if (at(end).is(name))
                wanted = !inBraces ? "default" : (at(end - 1).is("as") ? at(end - 2).text : name);
        }
        if (!wanted || !at(end).text.starts_with('.'))
            continue;
        const std::string base =
            (file.parent_path() / at(end).text.substr(0, at(end).text.find('?'))).lexically_normal();
        for (const char* ending : {"", ".js", ".ts", ".jsx", ".tsx", "/index.js", "/index.ts"}) {
            if (const fs::path other = base + ending; isFile(other))
                return isScript(other) ? ScriptStrings(other, tokenizeScript(readText(other), 1), defines, depth + 1)
                                             .named(member.empty() ? *wanted : member)
                                       : placed(readText(other), {other, 1});
        }
    }
    return {};
}

} // namespace toon
