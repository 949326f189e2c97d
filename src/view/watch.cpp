#include "view/watch.h"

#include <utility>

namespace toon {
namespace {

fs::file_time_type timeOf(const fs::path& file) {
    std::error_code absent;
    return fs::last_write_time(file, absent);
}

} // namespace

void FileWatch::add(const fs::path& file) {
    if (!file.empty())
        times.try_emplace(file, timeOf(file));
}

bool FileWatch::hasChanged() {
    if (sinceLook.seconds() < 0.2)
        return false;
    sinceLook = {};
    bool changed = false;
    for (auto& [file, time] : times) {
        const fs::file_time_type now = timeOf(file);
        changed = std::exchange(time, now) != now || changed;
    }
    return changed;
}

} // namespace toon
