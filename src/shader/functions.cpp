#include "shader/functions.h"

#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>

namespace toon {

void dropUncalledFunctions(Source& source) {
    struct Function {
        std::string name;
        std::size_t first;
        std::size_t last;
    };
    std::vector<Function> functions;
    std::map<std::string, std::vector<std::string>> uses;
    std::string current;
    std::size_t first = 0;
    int depth = 0;
    for (std::size_t i = 0; i < source.size(); ++i) {
        std::vector<std::string_view> tokens = tokenize(source[i].text);
        const bool isCode = directiveOf(source[i].text).name.empty();
        const auto open = std::ranges::find(tokens, "(");
        if (isCode && depth == 0 && current.empty() && open != tokens.end() && open - tokens.begin() >= 2 &&
            std::all_of(tokens.begin(), open, isIdentifier) && tokens.back() != ";") {
            current = *(open - 1);
            first = i;
        }
        for (const std::string_view token : tokens) {
            if (isIdentifier(token))
                uses[current].emplace_back(token);
            depth += isCode ? int(token == "{") - int(token == "}") : 0;
        }
        if (isCode && depth == 0 && !current.empty() && !tokens.empty() && contains("};", tokens.back())) {
            if (tokens.back() == "}")
                functions.push_back({current, first, i});
            current.clear();
        }
    }
    // Braces split across the halves of an #if leave the extents unknown.
    if (depth != 0)
        return;
    for (std::vector<std::string> pending{"", "main"}; !pending.empty();) {
        const auto reached = uses.extract(pending.back());
        pending.pop_back();
        if (reached)
            pending.insert(pending.end(), reached.mapped().begin(), reached.mapped().end());
    }
    for (const Function& function : functions) {
        for (std::size_t i = function.first; i <= function.last && uses.contains(function.name); ++i) {
            if (directiveOf(source[i].text).name.empty())
                source[i].text.clear();
        }
    }
}

} // namespace toon
