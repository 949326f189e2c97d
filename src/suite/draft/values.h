#pragma once

#include "base/files.h"
#include "shader/script_tokens.h"

#include <map>

namespace toon::draft {

/// The values that a project's scripts give their uniforms, as in `uColor: { value: new THREE.Color(0xff8800) }`.
class ScriptValues {
public:
    /// The scripts nearest to `file` have the first word.
    explicit ScriptValues(const fs::path& file);

    /// As TOML. Empty unless a script gives a literal that fits the type.
    [[nodiscard]] std::string find(const std::string& name, const std::string& type, const Place& shader) const;

    /// As TOML, those of `defines: { STEPS: 4 }`.
    std::map<std::string, std::string> defines;

private:
    /// Each value with no blanks and no quotes, at its place.
    std::multimap<std::string, Diagnostic> values;
};

/// As TOML, a value that shows something, going by the name.
std::string guessValue(const std::string& name, const std::string& type);

/// As TOML, what of a mesh a vertex input is likely to want, or else a constant.
std::string guessAttribute(const std::string& name);

} // namespace toon::draft
