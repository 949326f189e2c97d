#include "base/file_access.h"

#include <algorithm>
#include <map>

namespace toon {
namespace {

thread_local std::vector<FileLog*> logs;
/// By root, with a slash at its end. No root lies inside another.
std::map<std::string, LazyFolder*> lazyFolders;

LazyFolder* lazyFolderOf(const fs::path& file) {
    auto found = lazyFolders.upper_bound(file.native());
    if (found == lazyFolders.begin())
        return nullptr;
    --found;
    return file.native().starts_with(found->first) ? found->second : nullptr;
}

} // namespace

void want(const fs::path& file) {
    for (FileLog* log : logs)
        log->files.insert(file.lexically_normal());
    if (LazyFolder* folder = lazyFolderOf(file))
        folder->provide(file);
}

std::vector<std::string> namesIn(const fs::path& folder) {
    std::set<std::string> names;
    if (LazyFolder* lazy = lazyFolderOf(folder)) {
        lazy->provide(folder);
        std::ranges::move(lazy->pendingNames(folder), std::inserter(names, names.end()));
    }
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent))
        names.insert(entry.path().filename());
    return {names.begin(), names.end()};
}

FileLog::FileLog() {
    logs.push_back(this);
}

FileLog::~FileLog() {
    logs.pop_back();
}

void FileLog::note(const std::set<std::string>& files) {
    for (FileLog* log : logs)
        log->files.insert(files.begin(), files.end());
}

LazyFolder::LazyFolder(fs::path root) : root(std::move(root)) {
    lazyFolders[this->root / ""] = this;
}

LazyFolder::~LazyFolder() {
    lazyFolders.erase(root / "");
}

} // namespace toon
