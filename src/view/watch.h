#pragma once

#include "base/files.h"
#include "base/stopwatch.h"

#include <map>

namespace toon {

/// Notices saved files by their times, which also works for editors that replace a file instead of writing it.
class FileWatch {
public:
    /// One that does not exist counts as changed when it appears.
    void add(const fs::path& file);

    /// Looks a few times a second at most.
    bool hasChanged();

private:
    std::map<fs::path, fs::file_time_type> times;
    Stopwatch sinceLook;
};

} // namespace toon
