#include "base/digest.h"

#include <fmt/format.h>

// Inlined, so that no further library is loaded at every start.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace toon {

std::string Digest::hex() const {
    return fmt::format("{:016x}{:016x}", words[0], words[1]);
}

Digest digestOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {{hash.high64, hash.low64}};
}

} // namespace toon
