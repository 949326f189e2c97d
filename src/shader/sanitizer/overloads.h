#pragma once

#include <string>

namespace toon::sanitizer {

/// GLSL that defines a check such as "tb_pow" for every type that it can be called with, on top of checks.glsl.
std::string overloadsOf(const std::string& check);

} // namespace toon::sanitizer
