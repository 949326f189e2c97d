// Even to preprocess, glslang first parses the built-in functions of the shader's version: 28 ms for 330 core, and
// 2 ms for 110. The preprocessor differs between versions only in its predefined macros. So it is always run as 110,
// with those macros under other names that are defined as the real version has them.
#include "shader/preprocess.h"

#include "base/cache.h"
#include "base/text.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <span>
#include <utility>

namespace toon {
namespace {

struct Input {
    std::string preamble;
    std::string text = "#version 110\n";
    bool asksTheDevice = false;
};

Input inputFor(const Source& source) {
    const std::string_view version = directiveOf(source.front().text).rest;
    Input input{fmt::format("#define toon__VERSION__ {}\n#define toonGL_FRAGMENT_PRECISION_HIGH 1\n#define toon{} 1\n",
                            firstToken(version), version.ends_with("es") ? "GL_ES" : "GL_core_profile")};
    const auto rename = [&](std::string_view word) -> std::optional<std::string> {
        if (word == "__VERSION__" || word == "GL_ES" || word == "GL_core_profile" ||
            word == "GL_FRAGMENT_PRECISION_HIGH")
            return "toon" + std::string(word);
        input.asksTheDevice = input.asksTheDevice || word.starts_with("GL_");
        return {};
    };
    for (const Line& line : std::span(source).subspan(1)) {
        const bool isPlain = !contains(line.text, "GL_") && !contains(line.text, "__VERSION__");
        // glslang would refuse an extension that it does not know.
        if (directiveOf(line.text).name != "extension")
            input.text += isPlain ? line.text : replaceWords(line.text, rename);
        input.text += '\n';
    }
    std::erase(input.text, continuationMark);
    return input;
}

/// A blank is kept only where leaving it out would join two tokens. Directives keep their own lines.
void addTokens(const Source& source, std::string& out) {
    const auto kindOf = [](char letter) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_')
            return 1;
        return contains("+-*/%<>=!&|^#", {&letter, 1}) ? 2 : 0;
    };
    for (const Line& line : source) {
        const std::string_view directive = directiveOf(line.text).name;
        out += directive.empty() ? "" : "\n";
        bool isAfterBlank = true;
        for (const char letter : line.text) {
            if (std::isspace(static_cast<unsigned char>(letter)) != 0) {
                isAfterBlank = true;
                continue;
            }
            const bool wouldJoin = !out.empty() && kindOf(letter) != 0 && kindOf(letter) == kindOf(out.back());
            // "#define f(x)" takes an argument, and "#define f (x)" does not.
            if (std::exchange(isAfterBlank, false) && (wouldJoin || (directive == "define" && letter == '(')))
                out += ' ';
            out += letter;
        }
        out += directive.empty() ? "" : "\n";
    }
}

Diagnostic firstError(std::string log, const Source& source) {
    // glslang has read the line's end by the time that it reports an #error.
    std::size_t line = 0;
    int used = 0;
    if (std::sscanf(log.c_str(), "ERROR: 0:%zu: '#error' :%n", &line, &used) == 1 && used > 0)
        log = fmt::format("ERROR: 0:{}: #error{}", line - 1, log.substr(std::size_t(used)));
    return locateErrors(log, source, source.front().place).front();
}

Preprocessed run(const Source& source) {
    [[maybe_unused]] static const bool isReady = glslang::InitializeProcess();
    const Input input = inputFor(source);
    const char* text = input.text.c_str();
    glslang::TShader shader(EShLangFragment);
    shader.setStrings(&text, 1);
    shader.setPreamble(input.preamble.c_str());
    std::string output;
    glslang::TShader::ForbidIncluder noIncludes;
    const bool isSound =
        shader.preprocess(GetDefaultResources(), 110, ENoProfile, false, false,
                          EShMessages(EShMsgOnlyPreprocessor | EShMsgRelaxedErrors), &output, noIncludes);

    Preprocessed result{.code = source, .isCertain = isSound && !input.asksTheDevice};
    if (isSound) {
        const std::vector<std::string_view> lines = split(output, '\n');
        for (std::size_t i = 1; i < source.size(); ++i) {
            if (directiveOf(source[i].text).name != "extension")
                result.code[i].text = i < lines.size() ? lines[i] : "";
        }
    } else {
        result.errors = {firstError(shader.getInfoLog(), source)};
    }
    if (!result.isCertain)
        result.doubtful = source;

    result.words = countWords(result.code);
    for (const auto& [word, count] : countWords(result.doubtful))
        result.words[word] = std::max(result.words[word], count + 1);
    result.uniforms = result.declared("uniform");
    std::string tokens;
    addTokens(result.isCertain ? result.code : source, tokens);
    result.digest = digestOf(tokens);
    return result;
}

} // namespace

Declarations Preprocessed::declared(std::string_view qualifier) const {
    Declarations all = declarationsOf(code, qualifier);
    all.merge(declarationsOf(doubtful, qualifier));
    return all;
}

std::shared_ptr<const Preprocessed> preprocess(const Source& source) {
    static Cache<Preprocessed, Digest> recent(16);
    Hasher key;
    for (const Line& line : source)
        key.add(line.text, line.place.file, line.place.line, line.fault);
    return recent.get(key.digest(), [&] { return run(source); });
}

} // namespace toon
