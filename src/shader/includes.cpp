#include "shader/includes.h"

#include "base/file_access.h"
#include "base/limits.h"
#include "base/text.h"
#include "shader/tokens.h"

#include <algorithm>
#include <set>

namespace toon {
namespace {

bool isPragmaOnce(const Line& line) {
    const Directive directive = directiveOf(line.text);
    return directive.name == "pragma" && directive.rest == "once";
}

bool hasIncludeGuard(const Source& source) {
    std::vector<Directive> first;
    for (auto line = source.begin(); line != source.end() && first.size() < 2; ++line) {
        if (!trim(line->text).empty())
            first.push_back(directiveOf(line->text));
    }
    return first.size() == 2 && first[0].name == "ifndef" && first[1].name == "define" &&
           first[0].rest == firstToken(first[1].rest);
}

class Expander {
public:
    explicit Expander(const IncludeRules& rules) : rules(rules) {}

    Source run(const Source& source) {
        if (!source.empty()) {
            std::error_code ignored;
            chain.push_back(fs::weakly_canonical(source.front().place.file, ignored));
        }
        expand(source);
        return std::move(out);
    }

private:
    void expand(const Source& source) {
        for (const Line& line : source) {
            bytes += line.text.size();
            if (++lines > limits::shaderLines || bytes > limits::shaderBytes)
                throw Error(line.place, "with its includes the shader passes the limit of {} lines or {} bytes",
                            grouped(limits::shaderLines), grouped(limits::shaderBytes));
            const Directive directive = directiveOf(line.text);
            if (directive.name == "include")
                include(directive.rest, line.place);
            else if (!directive.name.empty() && contains(directive.rest, "#include"))
                includeInMacro(line);
            else if (isPragmaOnce(line))
                finished.insert(chain.back());
            else
                out.push_back(line);
        }
    }

    /// A Cocos macro may include a chunk. That becomes part of its body, but for the macros that it defines.
    void includeInMacro(const Line& line) {
        std::vector<std::string> body;
        for (const std::string_view piece : split(line.text, continuationMark)) {
            const auto [name, rest] = directiveOf(piece);
            const auto before = std::ssize(out);
            if (name == "include")
                include(rest, line.place);
            else
                body.emplace_back(piece);
            const auto isKept = [](const Line& each) {
                return !each.fault.empty() || directiveOf(each.text).rest.starts_with("define");
            };
            const auto folded = std::stable_partition(out.begin() + before, out.end(), isKept);
            std::transform(folded, out.end(), std::back_inserter(body), [](const Line& each) { return each.text; });
            out.erase(folded, out.end());
        }
        out.push_back({join(body, {&continuationMark, 1}), line.place, line.fault});
    }

    void include(std::string_view quoted, const Place& place) {
        const std::size_t close = quoted.find_first_of("\">", 1);
        if (close == std::string_view::npos || (quoted[0] != '"' && quoted[0] != '<')) {
            out.push_back(faultLine(place, "#include takes a name in quotes or angle brackets"));
            return;
        }
        const std::string name = replaceAll(quoted.substr(1, close - 1), "\\", "/");
        const auto [entry, isNew] = found.try_emplace({name, place.file});
        Lookup& lookup = entry->second;
        try {
            if (isNew)
                lookup.file = rules.find(name, place);
        } catch (const Error& error) {
            lookup.fault = error.what();
        }
        if (!lookup.fault.empty())
            out.push_back(faultLine(place, lookup.fault));
        else if (!finished.contains(lookup.file.identity))
            enter(lookup.file, place);
    }

    void enter(const Included& file, const Place& place) {
        if (const auto start = std::ranges::find(chain, file.identity); start != chain.end()) {
            std::string cycle;
            for (auto link = start; link != chain.end(); ++link)
                cycle += fs::path(*link).filename().string() + " -> ";
            if (!hasIncludeGuard(file.source))
                out.push_back(faultLine(place, "include cycle: " + cycle + fs::path(*start).filename().string()));
            return;
        }
        if (chain.size() > limits::includeDepth)
            throw Error(place, "includes are nested deeper than the limit of {}", limits::includeDepth);
        if (rules.onceEach)
            finished.insert(file.identity);
        chain.push_back(file.identity);
        expand(file.source);
        chain.pop_back();
    }

    struct Lookup {
        Included file;
        std::string fault;
    };

    const IncludeRules& rules;
    std::map<std::pair<std::string, std::string>, Lookup> found;
    std::vector<std::string> chain;
    std::set<std::string> finished;
    std::size_t lines = 0;
    std::size_t bytes = 0;
    Source out;
};

} // namespace

Source expandIncludes(const Source& source, const IncludeRules& rules) {
    return Expander(rules).run(source);
}

fs::path findInFolders(const std::string& name, const std::vector<fs::path>& folders, std::string_view extension,
                       std::string_view advice) {
    const std::string file = name + std::string(extension);
    for (const fs::path& folder : folders) {
        if (isFile(folder / file))
            return (folder / file).lexically_normal();
    }
    std::vector<std::string> neighbours;
    for (const fs::path& folder : folders) {
        for (const std::string& entry : namesIn((folder / file).parent_path())) {
            const std::string other = fs::path(name).parent_path() / entry;
            if (other.ends_with(extension))
                neighbours.push_back(other.substr(0, other.size() - extension.size()));
        }
    }
    const std::string hint = didYouMean(name, neighbours);
    throw Error({}, "cannot find the include '{}'{}", name, hint.empty() ? advice : hint);
}

} // namespace toon
