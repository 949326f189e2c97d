#include "base/process.h"

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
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

std::filesystem::path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::size_t usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::size_t(CPU_COUNT(&cores)) : 1;
}

Process::Process(std::vector<std::string> arguments, const std::vector<std::string>& environment, Input input) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    std::array<int, 3> theirs{-1, -1, -1};
    if (input == Input::Questions) {
        // Unlike a pipe, a socket can be written to with no SIGPIPE when the process has died.
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw Fatal(fmt::format("cannot run {}: {}", arguments[0], std::strerror(errno)));
        questions = ends[0];
        theirs[2] = ends[1];
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    } else {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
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
        close(questions);
        throw Error({}, "cannot run {}: {}", arguments[0], std::strerror(failure));
    }
}

Process::~Process() {
    std::ranges::for_each(pipes, close);
    close(questions);
    if (child != 0) {
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
    }
}

bool Process::collect(ProcessResult& result, int milliseconds) {
    std::array<pollfd, 2> open{{{pipes[0], POLLIN, 0}, {pipes[1], POLLIN, 0}}};
    std::array<char, 65536> block;
    if (pipes[0] < 0 && pipes[1] < 0)
        return false;
    poll(open.data(), open.size(), milliseconds);
    for (std::size_t i = 0; i < 2; ++i) {
        if (open[i].revents == 0)
            continue;
        const ssize_t count = read(pipes[i], block.data(), block.size());
        if (count > 0)
            (i == 0 ? result.out : result.err).append(block.data(), std::size_t(count));
        else
            close(std::exchange(pipes[i], -1));
    }
    return true;
}

std::string Process::ask(std::string_view question, std::string_view ending, double timeoutSeconds) {
    const Stopwatch clock;
    ProcessResult heard;
    while (!heard.out.ends_with(ending)) {
        if (!question.empty()) {
            const ssize_t sent = send(questions, question.data(), question.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
            question.remove_prefix(std::size_t(std::max<ssize_t>(sent, 0)));
        }
        if (!collect(heard, question.empty() ? 100 : 1))
            throw Error({}, "ended with status {}{}{}", wait().status, heard.err.empty() ? "" : ": ",
                        split(trim(heard.err), '\n').back());
        if (clock.seconds() > timeoutSeconds)
            throw Error({}, "gave no answer in {:g} s", timeoutSeconds);
    }
    return heard.out;
}

ProcessResult Process::wait() {
    ProcessResult result;
    while (collect(result, -1)) {
    }
    int status = 0;
    waitpid(std::exchange(child, 0), &status, 0);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

void Process::dismiss() {
    shutdown(questions, SHUT_WR);
    if (child != 0)
        wait();
}

void Process::terminate() {
    if (child != 0 && kill(child, SIGTERM) == 0)
        wait();
}

ProcessGroup::ProcessGroup(std::vector<std::string> arguments, const std::vector<std::string>& environment,
                           const std::string& log) {
    std::vector<std::string> variables = environmentWith(environment);
    // Orphans come to this process, so that it can wait until none writes files any more.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    leader = fork();
    if (leader < 0)
        throw Error({}, "cannot run {}: {}", arguments[0], std::strerror(errno));
    setpgid(leader, leader);
    if (leader != 0)
        return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    execve(arguments[0].c_str(), pointersTo(arguments).data(), pointersTo(variables).data());
    std::perror(arguments[0].c_str());
    _exit(127);
}

ProcessGroup::~ProcessGroup() {
    kill(-leader, SIGKILL);
    while (waitpid(-leader, nullptr, 0) > 0 || errno == EINTR) {
    }
}

bool ProcessGroup::hasEnded() const {
    // It is not reaped here, so that its number cannot pass to another group.
    siginfo_t state{};
    return waitid(P_PID, id_t(leader), &state, WEXITED | WNOHANG | WNOWAIT) == 0 && state.si_pid != 0;
}

std::string findOnPath(const std::string& name) {
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : split(contains(name, "/") || path == nullptr ? "" : path, ':')) {
        const std::filesystem::path file = std::filesystem::path(folder) / name;
        if ((!folder.empty() || contains(name, "/")) && access(file.c_str(), X_OK) == 0 && is_regular_file(file))
            return absolute(file);
    }
    return {};
}

} // namespace toon
