#pragma once

#include <functional>
#include <string>

namespace toon {

/// Jobs to run in workers, side by side.
struct Work {
    using Handler = std::function<std::string(std::size_t job)>;

    std::size_t jobs = 0;
    std::size_t workers = 1;
    double timeoutSeconds = 60;

    /// Runs in each new worker. If it throws, so does runWork.
    std::function<Handler()> start;
    std::function<void(std::size_t job, const std::string& reply)> done;
    /// The job took its worker down.
    std::function<void(std::size_t job, const std::string& why)> lost;
    /// Called a few times a second.
    std::function<void()> tick = [] {};
};

/// Each worker takes a run of neighbouring jobs, which tend to share their programs.
void runWork(const Work& work);

} // namespace toon
