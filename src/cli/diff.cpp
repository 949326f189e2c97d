#include "cli/diff.h"

#include "base/limits.h"
#include "base/text.h"
#include "compare/difference_map.h"
#include "image/codec.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <set>

namespace toon {
namespace {

struct Outcome {
    ExitStatus status = exitClean;
    std::string text;
};

void writeMap(const fs::path& file, const Image& map) {
    if (isTaken(file) && !(isFile(file) && labelOf(readFile(file, SIZE_MAX)).subject == differenceMapSubject))
        throw Error({file}, "this is not one of toonbench's difference maps, so it is kept; choose another --out");
    writeFileAtomically(file, encodePng(map, {.subject = std::string(differenceMapSubject)}));
}

/// With `always`, a pair that is the same gets its map too.
Outcome diffFiles(const fs::path& before, const fs::path& after, const fs::path& map, bool always,
                  const Tolerance& tolerance) {
    if (isSameFile(map, before) || isSameFile(map, after))
        throw Error({map}, "the difference map would replace an input; choose another --out");
    const std::string first = readImageFile(before);
    const std::string second = readFile(after, limits::imageFileBytes);
    if (first == second && isIntactPng(first) && (map.empty() || !always))
        return {exitClean, "same: no pixel differs"};

    auto decoding = std::async(std::launch::async, [&] { return decodeImage(second, after); });
    const Image reference = decodeImage(first, before);
    const Image actual = decoding.get();
    const Comparison comparison = compareImages(reference, actual, tolerance);
    if (!map.empty() && (always || !comparison.same))
        writeMap(map, differenceMap(reference, actual, comparison.failing));
    if (comparison.same)
        return {exitClean, "same: " + comparison.figures.describe()};
    return {exitRegressed, fmt::format("changed: {}\n  {}\n  tolerance: {}", comparison.cause,
                                       comparison.figures.describe(), tolerance.describe())};
}

void collectImages(const fs::path& folder, const fs::path& out, std::set<fs::path>& names) {
    const std::set<std::string> extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp"};
    for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink);
         entry != end(entry); ++entry) {
        if (entry->is_directory() && isSameFile(*entry, out))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file() && extensions.contains(lowercase(entry->path().extension().string())))
            names.insert(entry->path().lexically_relative(folder));
    }
}

Outcome diffEntry(const DiffRequest& request, const fs::path& name) {
    const fs::path before = request.before / name;
    const fs::path after = request.after / name;
    if (!fs::exists(before) || !fs::exists(after))
        return {exitRegressed, "missing from " + (fs::exists(before) ? request.after : request.before)};
    fs::path map = request.out.empty() ? fs::path() : request.out / name;
    if (!map.empty() && lowercase(map.extension().string()) != ".png")
        map += ".png";
    try {
        return diffFiles(before, after, map, false, request.tolerance);
    } catch (const Error& error) {
        return {exitCannotRun, error.what()};
    }
}

ExitStatus diffFolders(const DiffRequest& request) {
    std::set<fs::path> found;
    collectImages(request.before, request.out, found);
    collectImages(request.after, request.out, found);
    if (found.empty())
        throw Error({request.before}, "neither folder holds an image");
    const std::vector<fs::path> names(found.begin(), found.end());
    std::vector<Outcome> outcomes(names.size());
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> threads(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    for (auto& thread : threads) {
        thread = std::async(std::launch::async, [&] {
            for (std::size_t i = next++; i < names.size(); i = next++)
                outcomes[i] = diffEntry(request, names[i]);
        });
    }
    for (auto& thread : threads)
        thread.get();

    ExitStatus worst = exitClean;
    for (std::size_t i = 0; i < names.size(); ++i) {
        worst = std::max(worst, outcomes[i].status);
        if (outcomes[i].status == exitRegressed)
            fmt::print("{}: {}\n", names[i].string(), outcomes[i].text);
        if (outcomes[i].status == exitCannotRun)
            fmt::print(stderr, "{}\n", outcomes[i].text);
    }
    const auto same = std::size_t(std::ranges::count(outcomes, exitClean, &Outcome::status));
    fmt::print("{} passed, {} failed\n", same, names.size() - same);
    return worst;
}

} // namespace

ExitStatus runDiff(const DiffRequest& request) {
    requireExists(request.before, {});
    requireExists(request.after, {});
    if (fs::is_directory(request.before) != fs::is_directory(request.after))
        throw Error({request.after}, "diff takes two images or two folders, not one of each");
    if (fs::is_directory(request.before))
        return diffFolders(request);

    fs::path map = request.out;
    if (!map.empty() && (fs::is_directory(map) || lowercase(map.extension().string()) != ".png"))
        map /= fs::path(request.after).stem().concat(".diff.png");
    const Outcome outcome = diffFiles(request.before, request.after, map, true, request.tolerance);
    fmt::print("{}\n", outcome.text);
    return outcome.status;
}

} // namespace toon
