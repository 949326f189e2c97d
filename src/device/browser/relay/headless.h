#pragma once

#include "base/files.h"
#include "base/process.h"
#include "device/browser/choice.h"

namespace toon::browser {

/// A browser with no window and a profile of its own, which reaches no host but this one. All its processes and files
/// end with this object.
class Headless {
public:
    Headless(const Choice& choice, const std::string& link);
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;
    ~Headless();

    /// If it has ended by itself, what it said last.
    std::optional<std::string> lastWords();

private:
    std::vector<std::string> chromium(const std::string& backEnd);
    std::vector<std::string> firefox();

    ScratchFolder folder;
    std::vector<std::string> environment;
    std::optional<Process> display;
    std::optional<ProcessGroup> browser;
};

} // namespace toon::browser
