#pragma once

#include "base/error.h"

#include <cstring>
#include <optional>
#include <set>
#include <tuple>

/// Lets a struct cross between processes. It names every member, or does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and names.
#define TOON_WIRE(Type, ...)                                                                                           \
    inline auto wireFields(Type& record) {                                                                             \
        auto& [__VA_ARGS__] = record;                                                                                  \
        return std::tie(__VA_ARGS__);                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Values as bytes, between this program and its own forks. Nothing in this form is ever stored.
namespace toon {

TOON_WIRE(Place, file, line)
TOON_WIRE(Diagnostic, place, text)

namespace wire {

template <typename T>
void put(std::string& out, const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        out.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        put(out, value.size());
        out.append(value);
    } else if constexpr (requires { value.has_value(); }) {
        put(out, value.has_value());
        if (value)
            put(out, *value);
    } else if constexpr (requires { value.size(); }) {
        put(out, value.size());
        for (const auto& item : value)
            put(out, item);
    } else if constexpr (requires { value.second; }) {
        put(out, value.first);
        put(out, value.second);
    } else {
        std::apply([&](const auto&... fields) { (put(out, fields), ...); }, wireFields(const_cast<T&>(value)));
    }
}

template <typename T>
T take(std::string_view& in) {
    T value{};
    if constexpr (std::is_trivially_copyable_v<T>) {
        std::memcpy(static_cast<void*>(&value), in.data(), sizeof value);
        in.remove_prefix(sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        const auto size = take<std::size_t>(in);
        value = in.substr(0, size);
        in.remove_prefix(size);
    } else if constexpr (requires { value.has_value(); }) {
        if (take<bool>(in))
            value = take<typename T::value_type>(in);
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (auto count = take<std::size_t>(in); count > 0; --count) {
            auto& item = value[take<typename T::key_type>(in)];
            item = take<typename T::mapped_type>(in);
        }
    } else if constexpr (requires { value.size(); }) {
        for (auto count = take<std::size_t>(in); count > 0; --count)
            value.insert(value.end(), take<typename T::value_type>(in));
    } else {
        std::apply([&](auto&... fields) { ((fields = take<std::remove_cvref_t<decltype(fields)>>(in)), ...); },
                   wireFields(value));
    }
    return value;
}

} // namespace wire

template <typename T>
std::string pack(const T& value) {
    std::string bytes;
    wire::put(bytes, value);
    return bytes;
}

template <typename T>
T unpack(std::string_view bytes) {
    return wire::take<T>(bytes);
}

} // namespace toon
