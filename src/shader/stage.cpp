#include "shader/stage.h"

#include "base/embedded.h"
#include "base/text.h"
#include "shader/functions.h"
#include "shader/preprocess.h"
#include "shader/syntax.h"

#include <algorithm>
#include <utility>

namespace toon {
namespace {

/// Later versions are kept, since the shader may need them. Anything up to the floor becomes the floor.
std::string versionFor(const std::string& declared, Api api) {
    const std::string_view number = firstToken(declared);
    const bool isEs = declared.ends_with("es");
    if (api == Api::Gles)
        return isEs ? declared : "300 es";
    return number.size() == 3 && number > (isEs ? "300" : "330") ? declared : "330 core";
}

bool isCoreSinceWebGl2(std::string_view extension) {
    return extension == "GL_OES_standard_derivatives" || extension == "GL_EXT_shader_texture_lod" ||
           extension == "GL_EXT_frag_depth" || extension == "GL_EXT_draw_buffers";
}

/// Returns the number of lines that it put in front.
std::size_t finishStage(Source& source, const std::string& version, const Defines& defines, const GlslTarget& target,
                        const Place& place) {
    Source head{{"#version " + version, place, {}}};
    int conditions = 0;
    for (Line& line : source) {
        const auto [name, rest] = directiveOf(line.text);
        conditions += int(name.starts_with("if")) - int(name == "endif");
        if (name == "version")
            head.front().place = line.place;
        // Extensions must precede all code. One that was under a condition can no longer be required.
        if (name == "extension" && !isCoreSinceWebGl2(firstToken(rest)))
            head.push_back({conditions > 0 ? replaceWord(line.text, "require", "enable") : line.text, line.place, {}});
        // A #line would break the map from the compiler's line numbers to the user's.
        if (name == "version" || name == "extension" || name == "line")
            line.text.clear();
    }
    if (version.ends_with("es") || target.api == Api::Gles)
        append(head, generatedSource(embeddedFile("shader/glsl/precision.glsl"), place));
    for (const auto& [name, define] : defines) {
        if (define.value)
            append(head, generatedSource(fmt::format("#define {} {}", name, *define.value), define.place));
    }
    prepend(source, head);
    return head.size();
}

void lowerPrecision(Pass& pass) {
    // A uniform of both stages must have one precision, so those stay as the vertex stage has them.
    const Declarations shared = declarationsOf(preprocess(pass.vertex)->code, "uniform");
    const Code vertex(preprocess(pass.vertex)->code);
    const auto structs = outlineOf(vertex).structs;
    const auto namesStruct = [&](const Line& line) {
        return std::ranges::any_of(tokenize(line.text), [&](std::string_view word) { return structs.contains(word); });
    };
    bool isInSharedStruct = false;
    for (Line& line : pass.fragment) {
        if (!isInSharedStruct && firstToken(line.text) == "struct" && namesStruct(line)) {
            line.text.insert(0, "precision highp float; precision highp int; ");
            isInSharedStruct = true;
        }
        if (isInSharedStruct) {
            isInSharedStruct = !contains(line.text, "}");
            line.text += isInSharedStruct ? "" : " precision mediump float; precision mediump int;";
            continue;
        }
        const Declarations here = declarationsOf({line}, "uniform");
        const bool isShared =
            std::ranges::any_of(here, [&](const auto& entry) { return shared.contains(entry.first); });
        if (!isShared)
            line.text = replaceWord(line.text, "highp", "mediump");
        else if (!hasWord(line.text, "highp") && !hasWord(line.text, "mediump") && !hasWord(line.text, "lowp") &&
                 !hasWord(line.text, "bool") && !namesStruct(line) && !contains(line.text, "{"))
            line.text = replaceWord(line.text, "uniform", "uniform highp");
    }
}

/// Desktop OpenGL ignores precision, but some drivers heed it in a GLSL ES shader.
void raisePrecision(Pass& pass) {
    for (Source* stage : {&pass.vertex, &pass.fragment}) {
        for (Line& line : *stage) {
            if (contains(line.text, "mediump") || contains(line.text, "lowp"))
                line.text = replaceWord(replaceWord(line.text, "mediump", "highp"), "lowp", "highp");
        }
    }
}

/// A shader with no output of its own may write gl_FragColor, which GLSL 3 lacks.
void addFragColor(Pass& pass, std::size_t afterLine) {
    const auto fragment = preprocess(pass.fragment);
    const bool isUsed = fragment->words.contains("gl_FragColor") || fragment->words.contains("pc_fragColor");
    if (!isUsed || !declarationsOf(fragment->code, "out").empty())
        return;
    const Source shim = generatedSource(
        "layout(location = 0) out highp vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor", pass.place);
    pass.fragment.insert(pass.fragment.begin() + std::ptrdiff_t(afterLine), shim.begin(), shim.end());
}

bool mainReads(Source code, const std::string& name) {
    dropUncalledFunctions(code);
    return countWords(code)[name] > 1;
}

/// Desktop Mesa links a fragment input that no vertex output feeds, and reads it as zero. With its declaration
/// renamed, any use of it is an error on every driver.
void refuseUnfedInputs(Pass& pass) {
    const auto vertex = preprocess(pass.vertex);
    const auto fragment = preprocess(pass.fragment);
    if (!vertex->errors.empty() || !fragment->errors.empty())
        return;
    const Declarations outputs = vertex->declared("out");
    for (const auto& [name, input] : fragment->declared("in")) {
        if (outputs.contains(name) || input.hasLayout || input.isOfBlock)
            continue;
        // Engines' chunks switch an output off, and leave the functions that would read it uncalled.
        if (hasWord(pass.vertex, name) && !(vertex->isCertain && mainReads(fragment->code, name)))
            continue;
        for (Line& line : pass.fragment) {
            if (!hasWord(line.text, name))
                continue;
            if (line.place.line == input.place.line && line.place.file == input.place.file)
                line.text = replaceWords(line.text, [&, isFirst = true, wanted = name](std::string_view word) mutable {
                    return word == wanted && std::exchange(isFirst, false) ? std::optional("unfed_" + wanted)
                                                                           : std::nullopt;
                });
            line.fault = fmt::format("the vertex shader has no output '{}'{}", name, didYouMean(name, keysOf(outputs)));
        }
    }
}

} // namespace

void prepend(Source& source, const Source& before) {
    source.insert(source.begin(), before.begin(), before.end());
}

std::string declaredVersion(const Source& source) {
    for (const Line& line : source) {
        if (const Directive directive = directiveOf(line.text); directive.name == "version")
            return std::string(directive.rest);
    }
    return {};
}

void finishStages(Pass& pass, const Defines& defines, const GlslTarget& target) {
    const Api api = pass.quirks.isWebGl ? Api::Gles : target.api;
    const std::string version =
        std::max(versionFor(declaredVersion(pass.vertex), api), versionFor(declaredVersion(pass.fragment), api),
                 [](const std::string& a, const std::string& b) {
                     return std::pair(a != "330 core", a) < std::pair(b != "330 core", b);
                 });
    finishStage(pass.vertex, version, defines, target, pass.place);
    const std::size_t head = finishStage(pass.fragment, version, defines, target, pass.place);
    if (pass.takesOldSpellings && !pass.state.outputs.empty())
        addFragColor(pass, head);
    refuseUnfedInputs(pass);
    if (target.forceMediump)
        lowerPrecision(pass);
    if (api != target.api)
        raisePrecision(pass);
}

Source liveCode(Source source, const Defines& defines, const GlslTarget& target) {
    finishStage(source, versionFor(declaredVersion(source), target.api), defines, target, {});
    return preprocess(source)->code;
}

void acceptOldSpellings(Pass& pass) {
    const std::string_view lookups = embeddedFile("shader/glsl/old_spellings.glsl");
    pass.takesOldSpellings = true;
    prepend(pass.vertex,
            generatedSource(fmt::format("#define attribute in\n#define varying out\n{}", lookups), pass.place));
    prepend(pass.fragment, generatedSource(fmt::format("#define varying in\n{}", lookups), pass.place));
}

} // namespace toon
