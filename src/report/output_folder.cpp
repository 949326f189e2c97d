#include "report/output_folder.h"

#include "base/signals.h"
#include "report/formats.h"
#include "report/manifest.h"
#include "results/json.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace toon {
namespace {

/// Runs that share a folder take turns at it.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder) : descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
        while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
        }
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock() { close(descriptor); }

private:
    int descriptor;
};

[[noreturn]] void refuse(const fs::path& file) {
    throw Error({file},
                "the report would replace this, and it is not as toonbench wrote it; move it, or choose another --out");
}

/// Throws unless the path is free or holds a file of the earlier report, and no link or file is in the way to it.
void requireRoom(const fs::path& folder, const fs::path& name, const Manifest& earlier) {
    if (!earlier.files.contains(name) && isTaken(folder / name))
        refuse(folder / name);
    for (fs::path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
        std::error_code absent;
        if (const auto status = fs::symlink_status(folder / above, absent);
            fs::exists(status) && !fs::is_directory(status))
            refuse(folder / above);
    }
}

/// Looks before the run as far as that can be done, so that no long run ends in a refusal.
const fs::path& claim(const fs::path& folder) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    if (failure)
        throw Error({folder}, "cannot make the output folder: {}", failure.message());
    const FolderLock lock(folder);
    const Manifest earlier = Manifest::verified(folder);
    for (const std::string_view name : std::span(reportEntries).subspan(2))
        requireRoom(folder, name, earlier);
    for (const std::string_view name : htmlAssets)
        requireRoom(folder, fs::path("assets") / name, earlier);
    return folder;
}

void removeWithEmptyFolders(const fs::path& folder, const fs::path& name) {
    std::error_code notEmpty;
    for (fs::path path = name; !path.empty() && fs::remove(folder / path, notEmpty);)
        path = path.parent_path();
}

void forEachPicture(Results& run, const auto& action) {
    for (CaseResult& result : run.cases) {
        auto& [reference, actual, difference, before] = result.picture.images;
        action(result, "reference", reference);
        action(result, "actual", actual);
        action(result, "diff", difference);
        action(result, "before", before);
    }
}

void gatherDevice(Results& run, const fs::path& folder, const std::string& prefix) {
    forEachPicture(run, [&](const CaseResult& result, const char* kind, std::string& path) {
        if (path.empty())
            return;
        const std::string source = std::exchange(path, casePicture(prefix + result.id, kind));
        writeFile(folder / path, readFile(source, SIZE_MAX));
    });
}

} // namespace

OutputFolder::OutputFolder(const fs::path& folder) : folder(folder), scratch(claim(folder)) {}

void OutputFolder::publish(const Results& results) const {
    writeHtmlReport(results, draft());
    writeFile(draft() / "junit.xml", junitXml(results));
    writeFile(draft() / "summary.md", markdownSummary(results));
    if (std::ranges::any_of(allDevices(results), [](const Results* run) {
            return !run->timer.trials.empty() || !run->groups.empty() || run->against;
        })) {
        writeFile(draft() / "timings.csv", timingsCsv(results));
        writeFile(draft() / "benchmark.json", benchmarkJson(results));
    }
    writeFile(draft() / "results.json", toJson(results));
    const Manifest fresh = Manifest::of(draft());

    const FolderLock lock(folder);
    const Manifest earlier = Manifest::verified(folder);
    Manifest both = earlier;
    for (const auto& [name, digests] : fresh.files) {
        requireRoom(folder, name, earlier);
        both.files[name].insert(digests.begin(), digests.end());
    }
    throwIfInterrupted();
    const Uninterrupted guard;
    // All that needs room on the disk comes first. Should the machine stop halfway, the files of both are known.
    writeFile(draft() / Manifest::fileName, fresh.text());
    std::error_code failure;
    for (const auto& [name, digests] : fresh.files) {
        if (!earlier.files.contains(name))
            fs::create_directories((folder / name).parent_path(), failure);
        if (failure)
            failToWrite(folder / name, failure.message());
    }
    writeFileAtomically(folder / Manifest::fileName, both.text());
    const auto move = [&](std::string_view name) {
        if (fs::rename(draft() / name, folder / name, failure); failure)
            failToWrite(folder / name, failure.message());
    };
    for (const auto& [name, digests] : fresh.files) {
        if (name != reportEntries.back() && !(earlier.files.contains(name) && earlier.files.at(name) == digests))
            move(name);
    }
    move(reportEntries.back());
    for (const auto& [name, digests] : earlier.files) {
        if (!fresh.files.contains(name))
            removeWithEmptyFolders(folder, name);
    }
    move(Manifest::fileName);
}

void locatePictures(Results& results, const fs::path& folder) {
    // Results may come from anybody's CI, so no path in them may lead out of their folder, or out of ours.
    const fs::path root = fs::canonical(folder.empty() ? "." : folder);
    forEachPicture(results, [&](const CaseResult& result, const char*, std::string& path) {
        std::error_code absent;
        const fs::path file = path.empty() ? fs::path() : fs::canonical(root / path, absent);
        const bool isSafe = !file.empty() && staysInside(file.lexically_relative(root)) && staysInside(result.id);
        path = isSafe && fs::is_regular_file(file) ? file.string() : "";
    });
    for (Results& other : results.others)
        locatePictures(other, folder);
}

void gatherPictures(Results& results, const fs::path& folder) {
    gatherDevice(results, folder, "");
    for (std::size_t i = 0; i < results.others.size(); ++i)
        gatherDevice(results.others[i], folder, fmt::format("@device-{}/", i + 2));
}

} // namespace toon
