#include "shader/scripts.h"

#include "base/text.h"
#include "shader/script_strings.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {
namespace {

bool isPage(const fs::path& file) {
    const std::string extension = lowercase(file.extension().string());
    return extension == ".html" || extension == ".htm" || extension == ".vue" || extension == ".svelte";
}

struct Element {
    std::string id;
    std::string_view text;
    int line = 1;
    bool hasShaderType = false;
};

/// The page's script elements, but for those in comments.
std::vector<Element> scriptsOf(std::string_view page) {
    const std::string lower = lowercase(page);
    std::vector<Element> elements;
    int line = 1;
    std::size_t counted = 0;
    for (std::size_t at = lower.find('<'); at != std::string::npos; at = lower.find('<', at + 1)) {
        if (lower.compare(at, 4, "<!--") == 0)
            at = std::min(lower.find("-->", at), lower.size());
        if (lower.compare(at, 7, "<script") != 0)
            continue;
        const std::size_t start = std::min(lower.find('>', at), lower.size() - 1) + 1;
        const std::size_t end = std::min(lower.find("</script", start), lower.size());
        line += int(std::count(page.begin() + std::ptrdiff_t(counted), page.begin() + std::ptrdiff_t(start), '\n'));
        counted = start;
        Element& element = elements.emplace_back(Element{{}, page.substr(start, end - start), line});
        const std::vector<ScriptToken> tag = tokenizeScript(page.substr(at, start - at), 1);
        for (std::size_t i = 1; i + 2 < tag.size(); ++i) {
            if (lowercase(tag[i].text) == "id" && !tag[i - 1].is("-") && tag[i + 1].is("="))
                element.id = tag[i + 2].text;
        }
        element.hasShaderType = contains(lower.substr(at, start - at), "x-shader");
        at = end;
    }
    return elements;
}

bool isShader(const Element& element) {
    return !element.id.empty() && contains(element.text, "main") &&
           (element.hasShaderType || !contains(element.text, "`"));
}

ScriptStrings stringsOf(const fs::path& file, const std::string& text, const Defines& defines) {
    std::vector<ScriptToken> tokens;
    for (const Element& element : isPage(file) ? scriptsOf(text) : std::vector{Element{{}, text}}) {
        if (!isShader(element))
            std::ranges::move(tokenizeScript(element.text, element.line), std::back_inserter(tokens));
    }
    return {file, std::move(tokens), defines};
}

void refuseOtherEngines(const Source& source) {
    for (const Line& line : source) {
        const std::string_view first = firstToken(line.text);
        if (first == "shader_type")
            throw Error(line.place,
                        "this is a Godot shader; toonbench runs only GLSL, three.js and Cocos Creator shaders");
        if (first == "SubShader" || first == "CGPROGRAM" || first == "HLSLPROGRAM" || hasWord(line.text, "SV_Target") ||
            (first == "Shader" && contains(line.text, "\"")))
            throw Error(
                line.place,
                "this is a Unity shader, or HLSL; toonbench runs only GLSL, three.js and Cocos Creator shaders");
    }
}

} // namespace

std::pair<fs::path, std::string> splitShaderPath(const fs::path& path) {
    const std::string name = path.filename();
    const std::size_t mark = name.rfind('#');
    if (mark == std::string::npos || isFile(path))
        return {path, ""};
    return {path.parent_path() / name.substr(0, mark), name.substr(mark + 1)};
}

bool isScript(const fs::path& file) {
    constexpr std::array extensions{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"};
    return isPage(file) || std::ranges::count(extensions, lowercase(file.extension().string())) > 0;
}

Source loadShader(const fs::path& path, const Defines& defines) {
    const auto [file, name] = splitShaderPath(path);
    if (!isScript(file) && !name.empty())
        throw Error({file}, "'#{}' names a part of a script or a page, and this file is neither", name);
    if (!isScript(file)) {
        Source source = loadSource(file);
        refuseOtherEngines(source);
        return source;
    }
    const std::string text = readText(file);
    std::vector<std::string> ids;
    for (const Element& element : isPage(file) ? scriptsOf(text) : std::vector<Element>()) {
        if (!name.empty() && element.id == name)
            return splitSource(element.text, {file, element.line});
        if (isShader(element))
            ids.push_back(element.id);
    }
    ScriptStrings strings = stringsOf(file, text, defines);
    if (!ids.empty() && std::ranges::count(strings.shaderNames(), name) == 0)
        throw Error({file}, "there is no element with the id '{}'; after the '#' can stand {}", name,
                    join(shaderNamesIn(file), ", "));
    return strings.named(name.empty() ? "default" : name).source();
}

std::vector<std::string> shaderNamesIn(const fs::path& file) {
    const std::string text = readText(file);
    const Defines none;
    std::vector<std::string> names;
    for (const Element& element : isPage(file) ? scriptsOf(text) : std::vector<Element>()) {
        if (isShader(element))
            names.push_back(element.id);
    }
    std::ranges::move(stringsOf(file, text, none).shaderNames(), std::back_inserter(names));
    return names;
}

} // namespace toon
