#pragma once

#include "base/files.h"

#include <nlohmann/json.hpp>

#include <vector>

namespace toon {

/// Builds a glTF file. It starts with one node whose mesh is a square from -1 to 1 that faces +Z, with UVs.
class Gltf {
public:
    Gltf();

    /// Returns the new accessor's index.
    template <typename Number = float>
    int add(const char* type, const std::vector<Number>& numbers, int componentType = 5126) {
        return addBytes(type, {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)},
                        numbers.size(), componentType);
    }

    /// Merges JSON text into the value at a JSON pointer.
    void set(const std::string& pointer, std::string_view text);

    /// Returns the name of the file.
    [[nodiscard]] std::string write(const std::string& name = "a.gltf") const;

private:
    int addBytes(const std::string& type, std::string_view bytes, std::size_t count, int componentType);

    nlohmann::json json;
    std::string buffer;
};

} // namespace toon
