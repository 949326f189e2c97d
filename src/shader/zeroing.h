#pragma once

#include "shader/syntax.h"

#include <functional>

namespace toon {

/// Gives a variable that has no initialiser a first value. `fill` returns that of a scalar, vector or matrix type.
void initialise(Code& code, const Outline& outline, const Variable& variable,
                const std::function<std::string(const std::string& type)>& fill);

/// As WebGL does, starts every variable and output of a finished stage at zero. The result is preprocessed.
Source withZeroedVariables(const Source& stage);

} // namespace toon
