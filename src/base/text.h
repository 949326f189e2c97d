#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toon {

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <typename Map>
std::vector<std::string> keysOf(const Map& map) {
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& entry : map)
        keys.emplace_back(entry.first);
    return keys;
}

/// 18171 as "18,171".
std::string grouped(std::uint64_t number);

/// "1 case", "2 cases".
std::string counted(std::uint64_t number, std::string_view noun);

/// "; did you mean 'x'?" for the closest candidate, or nothing when none is close.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates);

/// Whether a shell pattern matches the whole text. A text that holds wildcards also matches itself.
bool matchesGlob(const std::string& text, const std::string& glob);

/// One word for a POSIX shell, whatever it holds.
std::string shellWord(std::string_view text);

} // namespace toon
