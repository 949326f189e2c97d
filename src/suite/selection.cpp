#include "suite/selection.h"

#include <fnmatch.h>

#include <algorithm>

namespace toon {

std::vector<Case> filterCases(const std::vector<Case>& cases, const std::vector<std::string>& globs) {
    std::vector<bool> isKept(cases.size(), globs.empty());
    for (const std::string& glob : globs) {
        // An id can itself hold wildcards, and must then select only itself.
        const bool isId = std::ranges::count(cases, glob, &Case::id) > 0;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const Case& each = cases[i];
            if (isId ? glob == each.id
                     : fnmatch(glob.c_str(), each.id.c_str(), 0) == 0 || glob == each.variant->name ||
                           glob == each.variant->fullName())
                isKept[i] = true;
        }
    }
    std::vector<Case> kept;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (isKept[i])
            kept.push_back(cases[i]);
    }
    return kept;
}

Digest digestOf(const std::vector<Case>& cases) {
    Hasher hash;
    for (const Case& each : cases)
        hash.add(each.id, each.group);
    return hash.digest();
}

} // namespace toon
