#include "shader/threejs/names.h"

#include "shader/syntax.h"
#include "shader/tokens.h"

#include <set>

namespace toon {

void freeReservedNames(Pass& pass, bool isGlsl1) {
    static const std::set<std::string_view> always{"packed", "row_major", "shared", "buffer", "precise", "demote"};
    static const std::set<std::string_view> sinceGlsl3{
        "texture", "textureSize", "textureProj", "textureLod", "texelFetch", "inverse",  "transpose", "determinant",
        "round",   "trunc",       "modf",        "isnan",      "isinf",      "sinh",     "cosh",      "tanh",
        "sample",  "filter",      "smooth",      "centroid",   "layout",     "common",   "active",    "partition",
        "patch",   "resource",    "coherent",    "restrict",   "case",       "readonly", "writeonly", "outerProduct"};
    std::set<std::string, std::less<>> declared;
    for (const Source* stage : {&pass.vertex, &pass.fragment}) {
        for (const Line& line : *stage) {
            std::string_view previous;
            for (const std::string_view word : tokenize(line.text)) {
                const bool isNamed = isNumericType(previous) || previous.starts_with("sampler") || previous == "void";
                if ((always.contains(word) && !hasWord(line.text, "layout")) ||
                    (isGlsl1 && isNamed && sinceGlsl3.contains(word)))
                    declared.emplace(word);
                previous = word;
            }
        }
    }
    if (declared.empty())
        return;
    const auto rename = [&](std::string_view word) {
        return declared.contains(word) ? std::optional(std::string(word) + "_") : std::nullopt;
    };
    for (Source* stage : {&pass.vertex, &pass.fragment}) {
        for (Line& line : *stage)
            line.text = replaceWords(line.text, rename);
    }
    Uniforms renamed;
    for (auto& [name, uniform] : pass.uniforms)
        renamed[replaceWords(name, rename)] = std::move(uniform);
    pass.uniforms = std::move(renamed);
}

} // namespace toon
