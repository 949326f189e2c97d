#pragma once

#include "suite/suite.h"

namespace toon {

/// A glob matches a case's id; a variant's exact name also selects its cases. No globs match everything.
std::vector<Case> filterCases(const std::vector<Case>& cases, const std::vector<std::string>& globs);

/// Equal for equal lists of ids and sizes.
Digest digestOf(const std::vector<Case>& cases);

} // namespace toon
