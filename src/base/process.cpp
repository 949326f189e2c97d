#include "base/process.h"

#include "base/error.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace toon {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry)
        variables.emplace_back(*entry);
    for (const std::string& change : changes) {
        const std::string start = change.substr(0, change.find('=')) + '=';
        std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(start); });
        if (change.starts_with(start))
            variables.push_back(change);
    }
    return variables;
}

} // namespace

std::size_t usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::size_t(CPU_COUNT(&cores)) : 1;
}

Process::Process(std::vector<std::string> arguments, const std::vector<std::string>& environment) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    std::array<int, 2> theirs{};
    for (std::size_t i = 0; i < 2; ++i) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            throw Fatal(fmt::format("cannot run {}: {}", arguments[0], std::strerror(errno)));
        pipes[i] = ends[0];
        theirs[i] = ends[1];
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO + int(i));
    }
    std::vector<std::string> variables = environmentWith(environment);
    const int failure = posix_spawnp(&child, arguments[0].c_str(), &actions, nullptr, pointersTo(arguments).data(),
                                     pointersTo(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    std::ranges::for_each(theirs, close);
    if (failure != 0) {
        std::ranges::for_each(pipes, close);
        throw Error({}, "cannot run {}: {}", arguments[0], std::strerror(failure));
    }
}

Process::~Process() {
    std::ranges::for_each(pipes, close);
    if (child != 0) {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
}

ProcessResult Process::wait() {
    ProcessResult result;
    std::array<pollfd, 2> open{{{pipes[0], POLLIN, 0}, {pipes[1], POLLIN, 0}}};
    std::array<char, 65536> block{};
    while (open[0].fd >= 0 || open[1].fd >= 0) {
        if (poll(open.data(), open.size(), -1) < 0)
            continue;
        for (std::size_t i = 0; i < 2; ++i) {
            if (open[i].revents == 0)
                continue;
            const ssize_t count = read(open[i].fd, block.data(), block.size());
            if (count > 0)
                (i == 0 ? result.out : result.err).append(block.data(), std::size_t(count));
            else
                open[i].fd = -1;
        }
    }
    int status = 0;
    waitpid(std::exchange(child, 0), &status, 0);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

} // namespace toon
