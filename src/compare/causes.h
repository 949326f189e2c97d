#pragma once

#include "compare/change.h"
#include "compare/pair.h"

namespace toon {

/// What the failing clusters amount to, in an artist's words, the largest first. `pair.a` is the earlier image.
std::vector<NamedChange> nameCauses(const ImagePair& pair, std::vector<std::span<const Point>> clusters);

} // namespace toon
