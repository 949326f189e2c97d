#include "shader/sanitizer/instrument.h"

#include "base/embedded.h"
#include "shader/functions.h"
#include "shader/preprocess.h"
#include "shader/sanitizer/overloads.h"

#include <algorithm>

namespace toon::sanitizer {
namespace {

Source reachedCode(const Source& stage) {
    Source code = preprocess(stage)->code;
    dropUncalledFunctions(code);
    return code;
}

/// The report takes the place of a fragment's outputs, which become plain variables.
void hideOutput(Code& code, const Variable& output) {
    std::size_t at = output.name;
    while (at > 0 && code[at - 1] != ";" && code[at - 1] != "}")
        --at;
    for (; at < output.name; ++at) {
        if (code[at] == "out" || code[at] == "invariant")
            code.replace(at, "");
        for (std::size_t each = at; code[at] == "layout" && each <= code.partner(at + 1); ++each)
            code.replace(each, "");
    }
}

Source instrumentStage(Source source, bool isVertex, std::vector<Site>& sites,
                       const std::function<bool(std::string_view)>& isSeen) {
    const Place place = source.front().place;
    Code code(std::move(source));
    const Outline outline = outlineOf(code);
    SiteFinder finder(code, outline, sites, isVertex);
    finder.run();
    const auto outputs = std::ranges::count(outline.variables, Variable::Kind::Output, &Variable::kind);
    std::string outputChecks;
    for (const Variable& variable : outline.variables) {
        if (variable.kind != Variable::Kind::Output)
            continue;
        if (isSeen(code[variable.name]) && (isVertex || outputs == 1))
            outputChecks += finder.checkOf(variable);
        if (!isVertex)
            hideOutput(code, variable);
    }
    for (std::size_t at = 0; at < code.size(); ++at) {
        // The checks need the true values, whatever the device would round them to.
        if (code[at] == "mediump" || code[at] == "lowp")
            code.replace(at, "highp");
        if (code[at] == "main" && code[at + 1] == "(")
            code.replace(at, "tb_main");
        if (code[at] == "gl_FragData")
            code.replace(at, "tb_fragData");
    }

    std::string checks(embeddedFile("shader/sanitizer/checks.glsl"));
    for (const std::string& check : finder.used)
        checks += overloadsOf(check);
    Source result = code.rewritten();
    const Source head = generatedSource(checks, place);
    const auto firstCode = std::ranges::find_if(
        result, [](const Line& line) { return !firstToken(line.text).empty() && directiveOf(line.text).name.empty(); });
    result.insert(firstCode, head.begin(), head.end());
    append(result, generatedSource(fmt::format("void tb_checkOutputs() {{ {} }}\n{}", outputChecks,
                                               embeddedFile(isVertex ? "shader/sanitizer/ending.vert"
                                                                     : "shader/sanitizer/ending.frag")),
                                   place));
    return result;
}

} // namespace

Instrumented instrument(const Source& vertex, const Source& fragment, bool showsColour) {
    Source reached = reachedCode(fragment);
    WordCounts words = countWords(reached);
    Instrumented result;
    result.vertex = instrumentStage(reachedCode(vertex), true, result.sites,
                                    [&](std::string_view name) { return words[std::string(name)] > 1; });
    result.fragment =
        instrumentStage(std::move(reached), false, result.sites, [&](std::string_view) { return showsColour; });
    return result;
}

} // namespace toon::sanitizer
