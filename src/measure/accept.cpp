#include "measure/accept.h"

#include "base/signals.h"
#include "image/codec.h"
#include "measure/orphans.h"
#include "measure/references.h"

#include <algorithm>

namespace toon {
namespace {

/// A reference that is missing or damaged matches nothing. One that Git LFS has not fetched may well be right.
bool matches(const fs::path& reference, const std::string& png, const Tolerance& tolerance) {
    if (!isPresent(reference))
        return false;
    const std::string current = readFile(reference, SIZE_MAX);
    refuseLfsPointer(current, reference);
    bool isSame = false;
    attempt([&] { isSame = compareImages(decodeImage(current, reference), decodeImage(png, {}), tolerance).same; });
    return isSame;
}

class Writer {
public:
    explicit Writer(const Suite& suite) : suite(suite), label(suiteLabel(suite)), textures(texturesOf(suite)) {}

    void write(const fs::path& file, const std::string& id, const std::string& png) {
        if (isPresent(file))
            makeWay(file, id);
        writeFileAtomically(file, relabelPng(png, {labelOf(png).renderer, id, label}));
        done.written.push_back(file);
    }

    Accepted done;

private:
    void makeWay(const fs::path& file, const std::string& id) {
        if (textures.contains(fs::canonical(file)))
            throw Error({file},
                        "this is a texture of the suite, so it cannot be the reference of {}; rename one of them", id);
        const std::string old = readFile(file, SIZE_MAX);
        const PngLabel oldLabel = labelOf(old);
        if (!oldLabel.suite.empty() && oldLabel.suite != label) {
            const fs::path owner = (fs::canonical(suite.references) / oldLabel.suite).lexically_normal();
            if (stillWants(owner, id))
                throw Error({file},
                            "this reference was accepted for {}, which has the case {} too; accept it there, or "
                            "give one of the two suites `references` of its own",
                            displayPath(owner), id);
        }
        const bool isOurs = !oldLabel.renderer.empty() && (oldLabel.subject.empty() || oldLabel.subject == id);
        if (isOurs || (old.starts_with("\x89PNG") && !isIntactPng(old)))
            return;
        fs::path backup = file.native() + ".orig";
        for (int number = 2; isTaken(backup); ++number)
            backup = fmt::format("{}.orig{}", file.native(), number);
        writeFileAtomically(backup, old);
        done.backups.push_back(backup);
    }

    /// A suite that cannot be read may.
    bool stillWants(const fs::path& owner, const std::string& id) {
        if (!isFile(owner))
            return false;
        const auto [entry, isNew] = others.try_emplace(owner);
        std::optional<Suite>& other = entry->second;
        if (isNew)
            attempt([&] { other = loadSuite(owner); });
        return !other ||
               (isSameFile(other->references, suite.references) && std::ranges::count(other->cases, id, &Case::id) > 0);
    }

    const Suite& suite;
    std::string label;
    std::set<fs::path> textures;
    std::map<fs::path, std::optional<Suite>> others;
};

} // namespace

Accepted acceptRun(const Suite& suite, const std::vector<Case>& selected, Results& run, const fs::path& runFolder,
                   const AcceptOptions& options) {
    std::map<std::string, const Case*> byId;
    for (const Case& each : selected)
        byId[each.id] = &each;
    std::erase_if(run.cases, [&](const CaseResult& result) { return !byId.contains(result.id); });

    const References references(suite, options.isMediump);
    Writer writer(suite);
    for (CaseResult& result : run.cases) {
        throwIfInterrupted();
        if (!result.picture.canBeAccepted)
            continue;
        // The path comes from the suite's own id, never from the results, which may be anybody's.
        const Case& source = *byId[result.id];
        const glm::ivec2 size = source.variant->scene.size;
        const fs::path picture = runFolder / casePicture(source.id, "actual");
        const std::string png = readImageFile(picture);
        if (!isIntactPng(png))
            throw Error({picture}, "this is not the PNG that the run wrote");
        if (result.size != std::array{size.x, size.y})
            throw Error({picture}, "the run drew this at {}x{}, but the suite draws it at {}x{}", result.size[0],
                        result.size[1], size.x, size.y);
        const Failure refusal = attempt([&] {
            if (!matches(references.find(source, run.device), png, options.tolerance.over(source.variant->tolerance)))
                writer.write(references.destination(source, run.device, options.forDevice), source.id, png);
        });
        result.picture.canBeAccepted = false;
        result.picture.wasAccepted = !refusal;
        result.outcome = Status::Pass;
        result.errors.clear();
        result.fail(refusal.outcome, refusal.errors);
    }
    return std::move(writer.done);
}

} // namespace toon
