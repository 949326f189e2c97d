#include "base/files.h"

#include "base/file_access.h"
#include "base/limits.h"
#include "base/signals.h"
#include "base/text.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <memory>

namespace toon {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void writeAs(const fs::path& file, std::string_view bytes, const fs::path& shownName) {
    std::error_code failure;
    if (file.has_parent_path())
        fs::create_directories(file.parent_path(), failure);
    if (failure)
        failToWrite(shownName, failure.message());
    File out(std::fopen(file.c_str(), "wb"));
    if (!out || std::fwrite(bytes.data(), 1, bytes.size(), out.get()) != bytes.size() ||
        std::fclose(out.release()) != 0)
        failToWrite(shownName, std::strerror(errno));
}

} // namespace

void failToWrite(const fs::path& file, std::string_view why) {
    throw Fatal(Place{file}.says(fmt::format("cannot write: {}", why)));
}

std::string readFile(const fs::path& file, std::size_t maxBytes) {
    want(file);
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(file, failure);
    if (failure)
        throw Error({file}, "cannot read: {}", failure.message());
    if (size > maxBytes)
        throw Error({file}, "the file has {} bytes; the limit is {}", grouped(size), grouped(maxBytes));
    std::string bytes(size, '\0');
    const File in(std::fopen(file.c_str(), "rb"));
    if (!in || std::fread(bytes.data(), 1, size, in.get()) != size)
        throw Error({file}, "cannot read: {}", std::strerror(errno));
    return bytes;
}

std::string readText(const fs::path& file) {
    std::string text = readFile(file, limits::textFileBytes);
    if (text.find('\0') != std::string::npos)
        throw Error({file, 1}, "this is UTF-16 or binary data; save the file as UTF-8");
    if (text.starts_with("\xEF\xBB\xBF"))
        text.erase(0, 3);
    return replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
}

void refuseLfsPointer(std::string_view bytes, const fs::path& file) {
    if (bytes.starts_with("version https://git-lfs"))
        throw Error({file}, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
}

void writeFile(const fs::path& file, std::string_view bytes) {
    writeAs(file, bytes, file);
}

void writeFileAtomically(const fs::path& file, std::string_view bytes) {
    const Uninterrupted guard;
    const fs::path draft = file.parent_path() / fmt::format(".toonbench-{}.tmp", gettid());
    try {
        writeAs(draft, bytes, file);
        if (std::rename(draft.c_str(), file.c_str()) != 0)
            failToWrite(file, std::strerror(errno));
    } catch (const std::exception&) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
}

std::string displayPath(const fs::path& file) {
    std::error_code ignored;
    const fs::path inside = file.lexically_normal().lexically_relative(fs::current_path(ignored));
    return inside.empty() || *inside.begin() == ".." ? file.lexically_normal().string() : inside.string();
}

bool isTaken(const fs::path& name) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(name, ignored));
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
}

bool liesInside(const fs::path& file, const fs::path& folder) {
    const fs::path way = file.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

std::optional<fs::path> findWorkTree(const fs::path& folder) {
    std::error_code ignored;
    for (fs::path above = fs::weakly_canonical(folder, ignored);; above = above.parent_path()) {
        if (isTaken(above / ".git"))
            return above;
        if (above == above.parent_path())
            return {};
    }
}

std::string fileStamp(const fs::path& file) {
    want(file);
    struct stat status {};
    if (stat(file.c_str(), &status) != 0)
        return {};
    return fmt::format("{}:{}:{}:{}.{}", status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
}

bool isPresent(const fs::path& path) {
    want(path);
    std::error_code ignored;
    return fs::exists(path, ignored);
}

bool isFile(const fs::path& file) {
    want(file);
    std::error_code ignored;
    return fs::is_regular_file(file, ignored);
}

void requireExists(const fs::path& file, const Place& place) {
    if (isPresent(file))
        return;
    const std::vector<std::string> names = namesIn(file.has_parent_path() ? file.parent_path() : ".");
    throw Error(place, "'{}' does not exist{}", displayPath(file), didYouMean(file.filename().string(), names));
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
    std::string pattern = parent / ".toonbench-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        failToWrite(parent, std::strerror(errno));
    folder = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

} // namespace toon
