#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>

namespace toon {

/// Keeps what was used most recently, up to a total cost, so that memory does not grow with the number of cases.
template <typename Value, typename Key = std::string>
class Cache {
public:
    explicit Cache(std::size_t capacity) : capacity(capacity) {}

    /// `make` returns the value, and `cost` what it weighs.
    std::shared_ptr<Value> get(const Key& key, const auto& make, const auto& cost) {
        auto found = entries.find(key);
        if (found == entries.end()) {
            auto value = std::make_shared<Value>(make());
            const std::size_t weight = cost(*value);
            for (total += weight; total > capacity && !entries.empty();) {
                const auto oldest =
                    std::ranges::min_element(entries, {}, [](auto& entry) { return entry.second.lastUse; });
                total -= oldest->second.cost;
                entries.erase(oldest);
            }
            found = entries.emplace(key, Entry{std::move(value), weight}).first;
        }
        found->second.lastUse = ++clock;
        return found->second.value;
    }

    /// For values that all weigh 1.
    std::shared_ptr<Value> get(const Key& key, const auto& make) {
        return get(key, make, [](const Value&) { return std::size_t{1}; });
    }

    void forget(const Key& key) {
        if (const auto entry = entries.extract(key))
            total -= entry.mapped().cost;
    }

private:
    struct Entry {
        std::shared_ptr<Value> value;
        std::size_t cost = 0;
        std::size_t lastUse = 0;
    };
    std::map<Key, Entry> entries;
    std::size_t capacity;
    std::size_t total = 0;
    std::size_t clock = 0;
};

} // namespace toon
