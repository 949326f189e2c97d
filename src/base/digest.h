#pragma once

#include <array>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

namespace toon {

/// 128 bits of XXH3. It tells contents apart, and is no defence against somebody who seeks a collision.
struct Digest {
    std::array<std::uint64_t, 2> words{};

    [[nodiscard]] std::string hex() const;
    auto operator<=>(const Digest&) const = default;
};

Digest digestOf(std::string_view bytes);

/// The bytes of an array of numbers, or of vectors of them.
template <std::ranges::contiguous_range Range>
std::string_view bytesOf(const Range& values) {
    return {reinterpret_cast<const char*>(std::ranges::data(values)),
            std::ranges::size(values) * sizeof(std::ranges::range_value_t<Range>)};
}

/// Digests a series of small values. Texts carry their length, so no two series run together.
class Hasher {
public:
    template <typename... Values>
    Hasher& add(const Values&... values) {
        (addOne(values), ...);
        return *this;
    }

    [[nodiscard]] Digest digest() const { return digestOf(bytes); }

private:
    void addOne(std::string_view text) {
        addOne(text.size());
        bytes.append(text);
    }
    void addOne(const Digest& digest) { bytes.append(bytesOf(digest.words)); }

    template <typename Number>
    std::enable_if_t<std::is_arithmetic_v<Number> || std::is_enum_v<Number>> addOne(Number number) {
        bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    }

    std::string bytes;
};

} // namespace toon
