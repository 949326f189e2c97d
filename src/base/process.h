#pragma once

#include <sys/types.h>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace toon {

struct ProcessResult {
    int status = 0; ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

/// A program found on PATH, with no shell between.
class Process {
public:
    enum class Input { None, Questions };

    /// `environment` changes this process's own: "NAME=VALUE" sets a variable, and "NAME" removes it.
    explicit Process(std::vector<std::string> arguments, const std::vector<std::string>& environment = {},
                     Input input = Input::None);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    ProcessResult wait();
    /// Both wait for it to end: after its input has, or after SIGTERM.
    void dismiss();
    void terminate();

    /// Sends a question, and returns the output up to `ending`. Throws what became of a process that gives no answer.
    std::string ask(std::string_view question, std::string_view ending, double timeoutSeconds);

private:
    /// Adds what comes within the time. Returns false once both outputs have ended.
    bool collect(ProcessResult& result, int milliseconds);

    int questions = -1;
    pid_t child = 0;
    std::array<int, 2> pipes{-1, -1};
};

/// A program with all that it starts, which end together when this object or this process does.
class ProcessGroup {
public:
    /// The first argument is the program's path. Both its outputs go to `log`.
    ProcessGroup(std::vector<std::string> arguments, const std::vector<std::string>& environment,
                 const std::string& log);
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ~ProcessGroup();

    [[nodiscard]] bool hasEnded() const;

private:
    pid_t leader = 0;
};

/// The program's path, or nothing. A name with a slash is taken as it is.
std::string findOnPath(const std::string& name);

std::filesystem::path programFolder();

std::size_t usableCores();

inline ProcessResult runProcess(std::vector<std::string> arguments, const std::vector<std::string>& environment = {}) {
    return Process(std::move(arguments), environment).wait();
}

} // namespace toon
