#pragma once

#include "shader/sanitizer/expressions.h"

#include <set>

namespace toon::sanitizer {

/// It has no initializer, and nothing outside the shader sets it.
bool startsUnset(const Variable& variable);

/// Those, and the variables and parameters that a part of one may be handed on to.
std::set<const Variable*> mayBeUnset(const Code& code, const Outline& outline, const Expressions& expressions);

} // namespace toon::sanitizer
