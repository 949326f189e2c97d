#include "shader/threejs/unroll.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>
#include <charconv>

namespace toon {
namespace {

struct Loop {
    std::size_t first = 0;
    std::size_t end = 0;
    Source body;
    /// The line that holds the closing brace.
    std::size_t lastLine = 0;
};

bool readNumber(std::string_view token, std::size_t& number) {
    const char* end = token.data() + token.size();
    const auto [stop, failure] = std::from_chars(token.data(), end, number);
    return stop == end && failure == std::errc();
}

std::optional<Loop> readLoop(const Source& source, std::size_t start) {
    static const std::vector<std::string_view> header = tokenize("for (int i = A; i < B; i++) {");
    Loop loop;
    std::size_t matched = 0;
    int depth = 1;
    for (std::size_t i = start; i < source.size(); ++i) {
        const std::string& text = source[i].text;
        const char* bodyStart = text.data();
        for (const std::string_view token : tokenize(text)) {
            if (matched < header.size()) {
                const std::string_view wanted = header[matched++];
                const bool isBound = wanted == "A" || wanted == "B";
                if (isBound ? !readNumber(token, wanted == "A" ? loop.first : loop.end) : token != wanted)
                    return {};
                bodyStart = token.data() + token.size();
            } else if ((depth += int(token == "{") - int(token == "}")) == 0) {
                loop.body.push_back({std::string(bodyStart, token.data()), source[i].place, source[i].fault});
                loop.lastLine = i;
                return trim(text).ends_with('}') ? std::optional(loop) : std::nullopt;
            }
        }
        loop.body.push_back({std::string(bodyStart, text.data() + text.size()), source[i].place, source[i].fault});
    }
    return {};
}

std::string withIndex(std::string_view text, std::size_t index) {
    const std::vector<std::string_view> tokens = tokenize(text);
    std::size_t next = 0;
    return replaceWords(text, [&](std::string_view token) -> std::optional<std::string> {
        const std::size_t at = next++;
        const bool isSubscript =
            token == "i" && at > 0 && next < tokens.size() && tokens[at - 1] == "[" && tokens[next] == "]";
        return isSubscript || token == "UNROLLED_LOOP_INDEX" ? std::optional(std::to_string(index)) : std::nullopt;
    });
}

} // namespace

Source unrollLoops(const Source& source, bool isGlsl1) {
    Source out;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < source.size(); ++i) {
        const auto [name, rest] = directiveOf(source[i].text);
        const bool isPragma = name == "pragma" && rest.starts_with("unroll_loop");
        auto loop = isPragma ? (rest == "unroll_loop_end" ? std::nullopt : readLoop(source, i + 1))
                             : (isGlsl1 && firstToken(source[i].text) == "for" ? readLoop(source, i) : std::nullopt);
        if (!isPragma && !(loop && contains(flatten(loop->body), "ShadowMap["))) {
            out.push_back(source[i]);
            continue;
        }
        if (!loop)
            continue;
        for (std::size_t index = loop->first; index < loop->end; ++index) {
            for (const Line& line : loop->body) {
                out.push_back({withIndex(line.text, index), line.place, line.fault});
                bytes += line.text.size();
            }
            if (out.size() > limits::shaderLines || bytes > limits::shaderBytes)
                throw Error(source[i].place, "unrolled, the shader passes the limit of {} lines or {} bytes",
                            grouped(limits::shaderLines), grouped(limits::shaderBytes));
        }
        i = loop->lastLine;
    }
    return out;
}

} // namespace toon
