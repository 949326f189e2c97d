#pragma once

#include "base/files.h"

#include <set>
#include <vector>

// Every look at an input file passes through want(). So a plan learns its files without knowing how a dialect or a
// model format finds them, and a git revision is read only as far as it is used.
namespace toon {

/// Announces that the file is about to be read or looked for.
void want(const fs::path& file);

/// Sorted. Empty if there is no such folder.
std::vector<std::string> namesIn(const fs::path& folder);

/// Collects the files that are wanted while it lives, whether or not they exist. Logs nest.
class FileLog {
public:
    FileLog();
    FileLog(const FileLog&) = delete;
    FileLog& operator=(const FileLog&) = delete;
    ~FileLog();

    /// For files whose contents come from a cache.
    static void note(const std::set<std::string>& files);

    std::set<std::string> files;
};

/// A folder whose files come into being when they are first wanted.
class LazyFolder {
public:
    explicit LazyFolder(fs::path root);
    LazyFolder(const LazyFolder&) = delete;
    LazyFolder& operator=(const LazyFolder&) = delete;
    virtual ~LazyFolder();

    /// Makes the file, which lies under `root`, if there is to be one.
    virtual void provide(const fs::path& file) = 0;
    /// The names in a folder under `root` that may not have been provided yet.
    virtual std::vector<std::string> pendingNames(const fs::path& folder) = 0;

    const fs::path root;
};

} // namespace toon
