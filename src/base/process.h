#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

namespace toon {

struct ProcessResult {
    int status = 0; ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

/// A program found on PATH, with no shell between and nothing on its standard input.
class Process {
public:
    /// `environment` changes this process's own: "NAME=VALUE" sets a variable, and "NAME" removes it.
    explicit Process(std::vector<std::string> arguments, const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    ProcessResult wait();

private:
    pid_t child = 0;
    std::array<int, 2> pipes{-1, -1};
};

std::size_t usableCores();

inline ProcessResult runProcess(std::vector<std::string> arguments, const std::vector<std::string>& environment = {}) {
    return Process(std::move(arguments), environment).wait();
}

} // namespace toon
