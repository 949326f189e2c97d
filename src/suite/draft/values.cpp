#include "suite/draft/values.h"

#include "base/file_access.h"
#include "base/text.h"
#include "shader/scripts.h"
#include "shader/uniform.h"
#include "suite/draft/pairing.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <set>

namespace toon::draft {
namespace {

/// Outwards from the file, within its project.
std::vector<fs::path> scriptsAround(const fs::path& file) {
    constexpr std::size_t mostFolders = 200;
    constexpr std::uintmax_t largestScript = 200'000;
    const fs::path project = projectOf(file);
    std::vector<fs::path> scripts(isScript(file) ? 1 : 0, file);
    std::set<fs::path> seen;
    for (std::deque<fs::path> folders{file.parent_path()}; !folders.empty() && seen.size() < mostFolders;
         folders.pop_front()) {
        const fs::path folder = folders.front();
        if (!seen.insert(folder).second)
            continue;
        if (folder != project)
            folders.push_back(folder.parent_path());
        for (const std::string& name : namesIn(folder)) {
            const fs::path each = folder / name;
            if (isFile(each) && isScript(each) && fs::file_size(each) < largestScript)
                scripts.push_back(each);
            else if (!isFile(each) && name != "node_modules" && !name.starts_with('.'))
                folders.push_back(each);
        }
    }
    return scripts;
}

std::size_t sizeOf(const std::string& type) {
    return contains(type, "vec") ? std::size_t(type.back() - '0') : 1;
}

/// "new THREE.Vector3(1,-2,.5)" gives three. Nothing if anything else than numbers stands in the brackets.
std::vector<double> numbersIn(std::string text) {
    if (const std::size_t open = text.find_first_of("(["); open != std::string::npos)
        text = text.substr(open + 1, text.find_first_of(")]") - open - 1);
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::string word(part);
        char* end = nullptr;
        numbers.push_back(std::strtod(word.c_str(), &end));
        if (word.empty() || *end != 0 || !std::isfinite(numbers.back()))
            return {};
    }
    return numbers;
}

/// Leaves `next` on the comma or the brace that ends it.
std::string valueFrom(const std::vector<ScriptToken>& tokens, std::size_t& next) {
    std::string text;
    for (int depth = 0;
         next < tokens.size() && text.size() < 200 && !tokens[next].is("}") && (depth > 0 || !tokens[next].is(","));
         ++next) {
        depth += int(tokens[next].is("(") || tokens[next].is("[")) - int(tokens[next].is(")") || tokens[next].is("]"));
        text += tokens[next].text;
    }
    return text;
}

std::string literalFor(const std::string& text, const std::string& type) {
    if (type == "bool")
        return text == "true" || text == "false" ? text : "";
    std::vector<double> numbers = numbersIn(text);
    const double length = std::sqrt(std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
    if (text.ends_with(").normalize()") && length > 0)
        std::ranges::for_each(numbers, [&](double& number) { number = std::round(1e6 * number / length) / 1e6; });
    else if (contains(text, ")."))
        return {};
    if (const std::size_t open = text.find("Color(");
        open != std::string::npos && type == "vec3" && numbers.size() < 3) {
        const std::string colour = numbers.empty()
                                       ? text.substr(open + 6, text.find(')') - open - 6)
                                       : fmt::format("#{:06X}", unsigned(std::clamp(numbers[0], 0.0, 16777215.0)));
        return parseColour(colour) ? fmt::format(R"({{ srgb = "{}" }})", colour) : "";
    }
    const bool isCall = contains(text, "(") && !contains(text, "Vector") && !contains(text, "Color");
    if (numbers.size() != sizeOf(type) || isCall || contains(type, "mat") || contains(type, "sampler"))
        return {};
    return fmt::format(fmt::runtime(numbers.size() == 1 ? "{}" : "[{}]"), fmt::join(numbers, ", "));
}

} // namespace

ScriptValues::ScriptValues(const fs::path& file) {
    for (const fs::path& script : scriptsAround(file)) {
        const std::vector<ScriptToken> tokens = tokenizeScript(readFile(script, SIZE_MAX), 1);
        for (std::size_t at = 2; at + 8 < tokens.size(); ++at) {
            if (!tokens[at].is("{"))
                continue;
            // Old programs have `type: "f"` first.
            std::size_t next = tokens[at + 1].text == "type" ? at + 5 : at + 1;
            if (tokens[next].text == "value")
                values.emplace(tokens[at - 2].text,
                               Diagnostic{{script, tokens[at].line}, valueFrom(tokens, next += 2)});
            // drei's shaderMaterial() takes its uniforms bare.
            const bool areDefines = tokens[at - 2].text == "defines";
            for (next = at + 1; (areDefines || tokens[at - 2].text == "shaderMaterial") && next + 2 < tokens.size() &&
                                tokens[next + 1].is(":");
                 ++next) {
                const ScriptToken& key = tokens[next];
                const std::string value = valueFrom(tokens, next += 2);
                if (!areDefines)
                    values.emplace(key.text, Diagnostic{{script, key.line}, value});
                else if (const auto numbers = numbersIn(value); value.empty() || value == "true" || numbers.size() == 1)
                    defines.try_emplace(key.text, numbers.empty() ? "true" : fmt::format("{}", numbers.front()));
            }
        }
    }
}

std::string ScriptValues::find(const std::string& name, const std::string& type, const Place& shader) const {
    std::pair<int, std::string> best{INT32_MAX, ""};
    for (auto [each, end] = values.equal_range(name); each != end; ++each) {
        // Within the shader's own file, a material's uniforms mostly stand before its text.
        const int lines = shader.line - each->second.place.line;
        const int distance =
            each->second.place.file == shader.file ? (lines < 0 ? 1'000'000 - lines : lines) : INT32_MAX - 1;
        if (std::string literal = literalFor(each->second.text, type); !literal.empty() && distance < best.first)
            best = {distance, std::move(literal)};
    }
    return best.second;
}

std::string guessValue(const std::string& name, const std::string& type) {
    const auto says = [lower = lowercase(name)](std::initializer_list<const char*> words) {
        return std::ranges::any_of(words, [&](const char* word) { return contains(lower, word); });
    };
    const bool isDark = says({"shad", "dark", "ambient", "outline", "edge", "ink", "emiss"});
    if (type == "samplerCube")
        return R"("grey")";
    if (contains(type, "sampler"))
        return says({"ramp", "gradient", "toon", "lut"})
                   ? R"({ stops = ["#555555", "#AAAAAA", "#FFFFFF"], stepped = true })"
                   : (says({"normal"}) ? R"("normal")" : R"("white")");
    if (type.starts_with("mat")) {
        const int rows = type.back() - '0';
        std::vector<int> identity(std::size_t(type[3] - '0') * std::size_t(rows));
        for (int i = 0; i < std::ssize(identity); ++i)
            identity[std::size_t(i)] = int(i / rows == i % rows);
        return fmt::format("[{}]", fmt::join(identity, ", "));
    }
    if (type == "bool")
        return "false";
    if (type == "int" || type == "uint" || (type == "float" && says({"level", "band", "steps", "count", "num"})))
        return "3";
    if (type == "float" && says({"gloss", "shini"}))
        return "16";
    if (type == "float" && says({"width", "thick", "smooth", "soft", "feather"}))
        return "0.03";
    if (type == "float")
        return says({"time", "offset"})
                   ? "0"
                   : (says({"opacity", "alpha", "intens", "scale", "strength", "pow"}) ? "1" : "0.5");
    const std::size_t size = sizeOf(type);
    if (type[0] == 'v' && size > 2 && !says({"dir", "pos", "offset", "scale"}))
        return isDark ? R"("#3A3560")" : (says({"light", "spec", "rim"}) ? R"("#FFFFFF")" : R"("#F5A45D")");
    if (type == "vec3" && says({"dir"}))
        return "[0.6, 0.6, 0.5]";
    std::vector<int> numbers(size, says({"offset"}) ? 0 : (says({"resolution"}) ? 512 : (says({"pos"}) ? 4 : 1)));
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string guessAttribute(const std::string& name) {
    for (const auto& [word, channel] : {std::pair("normal", "normal"),
                                        {"tangent", "tangent"},
                                        {"position", "position"},
                                        {"color", "color"},
                                        {"coord", "uv"},
                                        {"uv", "uv"}}) {
        if (contains(lowercase(name), word))
            return fmt::format(R"("{}")", channel);
    }
    return "1";
}

} // namespace toon::draft
