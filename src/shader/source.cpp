#include "shader/source.h"

#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>
#include <cstdio>

namespace toon {
namespace {

std::string blankComments(std::string_view text) {
    std::string code;
    while (!text.empty()) {
        const std::size_t slash = std::min(text.find('/'), text.size());
        code.append(text.substr(0, slash));
        text.remove_prefix(slash);
        std::size_t length = std::min<std::size_t>(1, text.size());
        if (text.starts_with("//")) {
            length = std::min(text.find('\n'), text.size());
        } else if (const std::size_t end = text.starts_with("/*") ? text.find("*/", 2) : 0; end == std::string::npos) {
            // Left in, so that the compiler reports the open comment.
            return code.append(text);
        } else if (end > 0) {
            length = end + 2;
            code.append(" ").append(std::size_t(std::ranges::count(text.substr(0, end), '\n')), '\n');
        } else {
            code.append(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return code;
}

struct LogEntry {
    std::size_t line = 0;
    std::string message;
};

LogEntry parseLogLine(const std::string& text) {
    // Mesa; NVIDIA; AMD, Intel, Apple and ANGLE.
    for (const char* format : {"%*u:%zu(%*u): %n", "%*u(%zu) : %n", "ERROR: %*u:%zu: %n"}) {
        std::size_t line = 0;
        int used = 0;
        if (std::sscanf(text.c_str(), format, &line, &used) == 1 && used > 0)
            return {line, text.substr(std::size_t(used))};
    }
    return {0, text};
}

/// Linkers give no line, but do quote a name.
const Line* lineOfQuotedName(std::string_view message, const Source& source) {
    const std::size_t open = message.find_first_of("`\"'");
    if (open == std::string_view::npos)
        return nullptr;
    const std::string_view name = message.substr(open + 1, message.find_first_of("\"'", open + 1) - open - 1);
    const auto found = std::ranges::find_if(source, [&](const Line& line) { return hasWord(line.text, name); });
    return found == source.end() ? nullptr : &*found;
}

} // namespace

Source splitSource(std::string_view text, const Place& start) {
    const std::string code = blankComments(text);
    Source source;
    Place place = start;
    bool continued = false;
    for (const std::string_view line : split(code, '\n')) {
        if (!continued)
            source.push_back({{}, place, {}});
        std::string& joined = source.back().text;
        continued = trim(line).ends_with('\\');
        joined.append(continued ? line.substr(0, line.rfind('\\')) : line).append(continued ? 1 : 0, continuationMark);
        ++place.line;
    }
    return source;
}

Source loadSource(const fs::path& file) {
    return splitSource(readText(file), {file, 1});
}

Source generatedSource(std::string_view text, const Place& place) {
    Source source = splitSource(text, place);
    for (Line& line : source)
        line.place = place;
    return source;
}

Line faultLine(const Place& place, std::string message) {
    return {"#error", place, std::move(message)};
}

void append(Source& source, const Source& more) {
    source.insert(source.end(), more.begin(), more.end());
}

std::string flatten(const Source& source) {
    std::string text;
    for (const Line& line : source)
        text.append(line.text).push_back('\n');
    std::erase(text, continuationMark);
    return text;
}

Diagnostics locateErrors(std::string_view log, const Source& source, const Place& whole) {
    constexpr std::size_t mostShown = 6;
    Diagnostics errors;
    for (const std::string_view text : split(log, '\n')) {
        const auto [number, message] = parseLogLine(std::string(trim(text)));
        if (message.empty() || contains(lowercase(message.substr(0, 24)), "warning") || errors.size() == mostShown)
            continue;
        const Line* line = number > 0 && !source.empty() ? &source[std::min(number, source.size()) - 1]
                                                         : lineOfQuotedName(message, source);
        const Diagnostic error = line == nullptr ? Diagnostic{whole, message}
                                                 : Diagnostic{line->place, line->fault.empty() ? message : line->fault};
        if (std::ranges::count(errors, error) == 0)
            errors.push_back(error);
    }
    return errors.empty() ? Diagnostics{{whole, "the driver refused the shader and gave no reason"}} : errors;
}

Diagnostics locateLinkErrors(std::string_view log, const Source& vertex, Source fragment, const Place& whole) {
    append(fragment, vertex);
    return locateErrors(log, fragment, whole);
}

} // namespace toon
