#pragma once

#include "scene/model.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <span>

namespace toon::gltf {

/// A part of an extension or of extras, which may be absent or of any type.
class Data {
public:
    Data(const tinygltf::Value& value) : value(&value) {}
    Data(const tinygltf::ExtensionMap& extensions, const std::string& name);

    explicit operator bool() const { return value->Type() != tinygltf::NULL_TYPE; }
    Data operator[](const std::string& key) const;
    [[nodiscard]] std::vector<Data> items() const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// A flag is 0 or 1.
    [[nodiscard]] double number(double otherwise) const;
    [[nodiscard]] int index() const { return int(std::clamp(number(-1), -1.0, 2e9)); }
    /// A number, a flag or a list of them. Those that it lacks come from `otherwise`.
    [[nodiscard]] std::vector<double> numbers(std::vector<double> otherwise = {}) const;
    [[nodiscard]] std::string text() const;

private:
    const tinygltf::Value* value;
};

/// An accessor's elements, one after another.
template <typename Number>
struct Elements {
    std::size_t components = 1;
    std::vector<Number> values;

    [[nodiscard]] std::size_t count() const { return values.size() / components; }
};

/// A parsed glTF, and checked ways to its data. Whatever is out of range throws an Error that names it.
class File {
public:
    /// Refuses by name an extension that the file requires and that is not read here.
    explicit File(fs::path path);

    template <typename... Arguments>
    [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        throw Error({path}, format, std::forward<Arguments>(arguments)...);
    }

    template <typename Item>
    [[nodiscard]] std::size_t checked(const std::vector<Item>& items, int index, std::string_view what) const {
        if (index < 0 || std::size_t(index) >= items.size())
            fail("there is no {} {}", what, index);
        return std::size_t(index);
    }

    template <typename Item>
    [[nodiscard]] const Item& at(const std::vector<Item>& items, int index, std::string_view what) const {
        return items[checked(items, index, what)];
    }

    /// Decompressed, if it is meshopt's.
    std::string_view view(int index);
    /// Normalised integers become fractions. `Number` is float or std::uint32_t.
    template <typename Number>
    Elements<Number> read(int accessor);

    fs::path path;
    tinygltf::Model json;

private:
    [[nodiscard]] std::string_view slice(int buffer, double offset, double length) const;

    std::map<int, std::string> decoded;
};

} // namespace toon::gltf
