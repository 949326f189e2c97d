#pragma once

#include "base/choice.h"
#include "base/files.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <toml++/toml.h>

#include <functional>
#include <vector>

namespace toon {

/// A value in a suite file. Every way of reading it throws at its line when it has another type or range.
class Field {
public:
    Field(std::string key, const toml::node& node, const fs::path& file)
        : key(std::move(key)), node(&node), file(&file) {}

    [[nodiscard]] const std::string& name() const { return key; }
    [[nodiscard]] Place place() const { return {*file, int(node->source().begin.line)}; }
    [[noreturn]] void expected(std::string_view what) const;

    [[nodiscard]] bool isText() const { return node->is_string(); }
    [[nodiscard]] bool isFlag() const { return node->is_boolean(); }
    [[nodiscard]] bool isInteger() const { return node->is_integer(); }
    [[nodiscard]] bool isNumber() const { return node->is_number(); }
    [[nodiscard]] bool isList() const { return node->is_array(); }
    [[nodiscard]] bool isTable() const { return node->is_table(); }

    [[nodiscard]] std::string text() const;
    /// A list of them, or one.
    [[nodiscard]] std::vector<std::string> texts() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number(double least = -1e38, double most = 1e38) const;
    [[nodiscard]] int integer(int least, int most) const;
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
    [[nodiscard]] glm::dvec3 vector() const;
    /// Three or four numbers, or a hex colour.
    [[nodiscard]] glm::dvec4 colour() const;
    [[nodiscard]] glm::ivec2 size() const;
    /// Relative to the suite file.
    [[nodiscard]] fs::path path() const;
    [[nodiscard]] fs::path existingPath() const;

    template <typename Enum>
    [[nodiscard]] Enum choice(std::span<const std::string_view> names) const {
        return Enum(choiceIndex(text(), names, key, place()));
    }

    [[nodiscard]] std::vector<Field> items() const;
    /// In the order of the file.
    [[nodiscard]] std::vector<Field> entries() const;
    [[nodiscard]] std::optional<Field> find(std::string_view name) const;

    using Readers = std::vector<std::pair<std::string_view, std::function<void(const Field&)>>>;
    /// Hands each key of a table to its reader, in the readers' order. A key with no reader is an error.
    void read(const Readers& readers) const;

private:
    std::string key;
    const toml::node* node;
    const fs::path* file;
};

Field::Readers operator+(Field::Readers left, const Field::Readers& right);

/// A reader for a key that is read elsewhere.
inline void skip(const Field& /*field*/) {}

} // namespace toon
