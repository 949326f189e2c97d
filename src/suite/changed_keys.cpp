#include "suite/changed_keys.h"

#include "base/limits.h"
#include "base/text.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace toon {
namespace {

using Key = std::vector<std::string>;

/// A mesh goes by its name, so that adding one moves no other.
std::string meshName(const toml::node& item) {
    const toml::node_view view(item);
    return view["name"].value_or(fs::path(view["mesh"].value_or(view.value_or(std::string()))).stem().string());
}

void flatten(const toml::node& node, const Key& key, std::map<Key, std::string>& values) {
    const auto into = [&](std::string name, const toml::node& child) {
        Key longer = key;
        longer.push_back(std::move(name));
        flatten(child, longer, values);
    };
    const toml::array* list = node.as_array();
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, child] : *table)
            into(std::string(name.str()), child);
    } else if (list != nullptr && (key.back() == "meshes" || key.back() == "passes")) {
        for (std::size_t i = 0; i < list->size(); ++i)
            into(key.back() == "meshes" ? meshName((*list)[i]) : std::to_string(i + 1), (*list)[i]);
    } else {
        std::ostringstream text;
        text << toml::toml_formatter(node, toml::format_flags::none);
        values[key] = text.str();
    }
}

std::map<Key, std::string> valuesIn(const fs::path& file) {
    std::map<Key, std::string> values;
    flatten(toml::parse(readText(file)), {}, values);
    return values;
}

bool reaches(std::span<const std::string> key, const Case& source) {
    constexpr std::array neverDrawn{"variants", "references", "budget", "gpus", "study", "waive"};
    if (key.size() > 1 && key[0] == "meshes")
        return key[1] == source.mesh->name;
    if (key.size() > 1 && key[0] == "poses")
        return std::ranges::count(source.variant->point, std::pair<std::string, std::string>("pose", key[1])) > 0;
    return !key.empty() && std::ranges::count(neverDrawn, key[0]) == 0;
}

} // namespace

ChangedKeys::ChangedKeys(const fs::path& before, const fs::path& after) : values(valuesIn(after)) {
    std::vector<std::pair<Key, std::string>> differing;
    std::ranges::set_symmetric_difference(valuesIn(before), values, std::back_inserter(differing));
    for (auto& [key, value] : differing)
        changed.insert(std::move(key));
}

std::vector<std::string> ChangedKeys::of(const Case& source) const {
    // From the variant itself, through what it extends, to the suite's own keys.
    std::vector<Key> scopes{{"variants", source.variant->name}};
    while (scopes.size() <= limits::includeDepth) {
        const auto base = values.find({"variants", scopes.back()[1], "extends"});
        if (base == values.end())
            break;
        scopes.push_back({"variants", base->second.substr(1, base->second.size() - 2)});
    }
    scopes.emplace_back();

    std::vector<std::string> keys;
    for (auto scope = scopes.begin(); scope != scopes.end(); ++scope) {
        for (auto key = changed.lower_bound(*scope);
             key != changed.end() && std::ranges::mismatch(*scope, *key).in1 == scope->end(); ++key) {
            const auto own = std::span(*key).subspan(scope->size());
            const auto overrides = [&](Key nearer) {
                nearer.insert(nearer.end(), own.begin(), own.end());
                return values.contains(nearer);
            };
            if (reaches(own, source) && std::none_of(scopes.begin(), scope, overrides))
                keys.push_back(join(*key, "."));
        }
    }
    return keys;
}

} // namespace toon
