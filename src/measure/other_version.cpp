#include "measure/other_version.h"

#include "image/codec.h"
#include "measure/references.h"
#include "suite/selection.h"

namespace toon {

OtherVersion::OtherVersion(const Suite& current, const std::string& revisionName, std::optional<glm::ivec2> size) {
    std::string commit;
    try {
        commit = repository.emplace(current.file.parent_path()).resolve(revisionName);
    } catch (const Error& error) {
        throw Error({current.file}, "--against '{}' is neither a file nor a git revision: {}", revisionName,
                    error.what());
    }
    suite = revision.emplace(*repository, scratch.emplace().path(), commit, revisionName).loadSuite(current.file, size);
}

std::string OtherVersion::identity(const std::vector<std::string>& filters, const RunOptions& run,
                                   Survey& survey) const {
    if (revision)
        return revision->commit;
    const std::vector<Case> cases = filterCases(suite.cases, filters);
    surveyCases(cases, run, survey);
    return Hasher().add(suite.digest, digestOfInputs(cases, survey)).digest().hex();
}

Diagnostics OtherVersion::relabel(const Diagnostics& diagnostics) const {
    Diagnostics shown = revision ? revision->relabel(diagnostics) : diagnostics;
    for (Diagnostic& each : shown)
        each.place.file = displayPath(each.place.file);
    return shown;
}

std::vector<std::string> OtherVersion::untracked(const std::set<fs::path>& current,
                                                 const std::set<fs::path>& other) const {
    if (!revision)
        return {};
    std::set<fs::path> real;
    for (const fs::path& file : current)
        real.insert(fs::canonical(file));
    std::set<std::string> names;
    for (const fs::path& file : repository->untracked(real))
        names.insert(displayPath(file));
    // An absolute path leads to today's file from any revision.
    for (const fs::path& file : other) {
        if (const fs::path target = fs::canonical(file); !liesInside(target, revision->root))
            names.insert(displayPath(target));
    }
    return {names.begin(), names.end()};
}

void OtherVersion::keepReplacedReferences(const Suite& current, const std::vector<Case>& cases, bool isMediump,
                                          const fs::path& folder, Results& results) const {
    // Git knows which files changed without reading them, or fetching them from LFS.
    const fs::path real = fs::weakly_canonical(current.references);
    std::vector<fs::path> changed{real};
    if (revision && isSameFile(revision->realPathOf(suite.references), real))
        changed = repository->changedSince(revision->commit, real);
    const auto mayDiffer = [&](const fs::path& file) {
        const fs::path wanted = fs::weakly_canonical(file);
        return std::ranges::any_of(changed, [&](const fs::path& each) {
            return wanted == each || wanted.native().starts_with((each / "").native());
        });
    };
    const References now(current, isMediump);
    const References before(suite, isMediump);
    for (std::size_t i = 0; i < cases.size() && !changed.empty(); ++i) {
        const fs::path file = now.find(cases[i], results.device);
        if (!isFile(file) || !mayDiffer(file))
            continue;
        const fs::path oldFile = before.find(cases[i], results.device);
        // A picture that cannot be read is the check's to report, or was the other version's.
        attempt([&] {
            const std::string png = readImageFile(file);
            const std::string oldPng = readImageFile(oldFile);
            if (png == oldPng || decodeImage(png, file) == decodeImage(oldPng, oldFile))
                return;
            CaseImages& images = results.cases[i].picture.images;
            writeFile(folder / (images.reference = casePicture(cases[i].id, "reference")), png);
            writeFile(folder / (images.before = casePicture(cases[i].id, "before")), oldPng);
        });
    }
}

} // namespace toon
