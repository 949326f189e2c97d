#include "suite/field.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/uniform.h"

#include <algorithm>
#include <cmath>

namespace toon {

void Field::expected(std::string_view what) const {
    throw Error(place(), "'{}' must be {}", key, what);
}

std::string Field::text() const {
    if (!isText() || contains(node->as_string()->get(), std::string_view("\0", 1)))
        expected("a string");
    return node->as_string()->get();
}

std::vector<std::string> Field::texts() const {
    std::vector<std::string> all;
    for (const Field& item : isText() ? std::vector{*this} : items())
        all.push_back(item.text());
    return all;
}

bool Field::flag() const {
    if (!isFlag())
        expected("true or false");
    return node->as_boolean()->get();
}

double Field::number(double least, double most) const {
    if (!isNumber())
        expected("a number");
    const double value = isInteger() ? double(node->as_integer()->get()) : node->as_floating_point()->get();
    if (!std::isfinite(value))
        expected("a finite number");
    if (value < least || value > most)
        expected(fmt::format("from {} to {}", least, most));
    return value;
}

int Field::integer(int least, int most) const {
    if (!isNumber() || number() != std::floor(number()))
        expected("a whole number");
    return int(number(least, most));
}

std::vector<double> Field::numbers(std::size_t count) const {
    if (!isList() || items().size() != count || !std::ranges::all_of(items(), &Field::isNumber))
        expected(fmt::format("a list of {} numbers", count));
    std::vector<double> values;
    for (const Field& item : items())
        values.push_back(item.number());
    return values;
}

glm::dvec3 Field::vector() const {
    const std::vector<double> values = numbers(3);
    return {values[0], values[1], values[2]};
}

glm::dvec4 Field::colour() const {
    if (const auto parsed = isText() ? parseColour(text()) : std::nullopt)
        return *parsed;
    if (!isList() || (items().size() != 3 && items().size() != 4))
        expected("a colour: \"#RRGGBB\", or a list of 3 or 4 numbers");
    const std::vector<double> values = numbers(items().size());
    return {values[0], values[1], values[2], values.size() == 4 ? values[3] : 1};
}

glm::ivec2 Field::size() const {
    if (!isList() || items().size() != 2)
        expected("[width, height]");
    return {items()[0].integer(1, limits::imageSide), items()[1].integer(1, limits::imageSide)};
}

fs::path Field::path() const {
    // Suites written on Windows use backslashes.
    return (file->parent_path() / replaceAll(text(), "\\", "/")).lexically_normal();
}

fs::path Field::existingPath() const {
    if (text().empty())
        expected("a path, not an empty string");
    requireExists(path(), place());
    return path();
}

std::vector<Field> Field::items() const {
    if (!isList())
        expected("a list");
    std::vector<Field> fields;
    for (const toml::node& item : *node->as_array())
        fields.emplace_back(key, item, *file);
    return fields;
}

std::vector<Field> Field::entries() const {
    if (!isTable())
        expected("a table");
    std::vector<Field> fields;
    for (const auto& [name, value] : *node->as_table())
        fields.emplace_back(std::string(name.str()), value, *file);
    std::ranges::stable_sort(fields, {}, [](const Field& field) {
        return std::pair(field.node->source().begin.line, field.node->source().begin.column);
    });
    return fields;
}

std::optional<Field> Field::find(std::string_view name) const {
    if (!isTable())
        expected("a table");
    const toml::node* child = node->as_table()->get(name);
    return child == nullptr ? std::nullopt : std::optional(Field(std::string(name), *child, *file));
}

void Field::read(const Readers& readers) const {
    for (const Field& entry : entries()) {
        if (std::ranges::count(readers, entry.key, &Readers::value_type::first) > 0)
            continue;
        const std::vector<std::string> known = keysOf(readers);
        const std::string hint = didYouMean(entry.key, known);
        throw Error(entry.place(), "unknown key '{}'{}", entry.key,
                    hint.empty() ? "; the keys here are " + join(known, ", ") : hint);
    }
    for (const auto& [name, reader] : readers) {
        if (const auto child = find(name))
            reader(*child);
    }
}

Field::Readers operator+(Field::Readers left, const Field::Readers& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

} // namespace toon
