#include "measure/worker.h"

#include "base/signals.h"
#include "base/sockets.h"
#include "base/stopwatch.h"
#include "device/device.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <utility>

namespace toon {

struct Worker::Heartbeat {
    static constexpr std::size_t nobody = SIZE_MAX;
    Stopwatch clock;
    std::atomic<double> lastBeat = 0;
    std::atomic<double> patientUntil = 1e9;
    std::atomic<double> excused = 0;
    std::atomic<std::size_t> subject = nobody;
    std::atomic<bool> hasStarted = false;

    void beat(std::optional<std::size_t> about, double patience) {
        subject = about.value_or(nobody);
        lastBeat = clock.seconds();
        patientUntil = lastBeat + patience;
    }
};

namespace {

/// Starting a driver is not the case's time, whatever --timeout is.
constexpr double startSeconds = 120;

Worker::Heartbeat* ownHeartbeat = nullptr;

/// The kernel takes milliseconds to free a driver's memory, which nobody needs to wait for until the end.
class Graveyard {
public:
    Graveyard() = default;
    Graveyard(const Graveyard&) = delete;
    Graveyard& operator=(const Graveyard&) = delete;
    ~Graveyard() {
        for (const pid_t process : dying)
            waitpid(process, nullptr, 0);
    }

    void add(pid_t process) {
        std::erase_if(dying, [](pid_t earlier) { return waitpid(earlier, nullptr, WNOHANG) != 0; });
        dying.push_back(process);
    }

private:
    std::vector<pid_t> dying;
};

enum class Kind : std::uint64_t { Message, Crash, Reset, Fatal, Gone };

struct Header {
    Kind kind;
    std::uint64_t size;
};

void sendMessage(int socket, Kind kind, std::string_view text) {
    const Header header{kind, text.size()};
    const std::string bytes = std::string(reinterpret_cast<const char*>(&header), sizeof header).append(text);
    sendAll(socket, bytes.data(), bytes.size());
}

std::optional<Kind> receiveMessage(int socket, std::string& text) {
    Header header{};
    const bool isWhole = receiveAll(socket, &header, sizeof header) &&
                         receiveAll(socket, text.assign(header.size, '\0').data(), header.size);
    return isWhole ? std::optional(header.kind) : std::nullopt;
}

[[noreturn]] void serve(const std::function<Worker::Handler()>& start, int socket) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#ifdef __GLIBC__
    // Each case needs the same few frame-sized buffers. Kept, they are not faulted in again every time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    // Declared out here so that it is never destroyed: tearing down a sick driver can hang.
    Worker::Handler handler;
    try {
        handler = start();
        for (std::string request; receiveMessage(socket, request);) {
            beat();
            ownHeartbeat->hasStarted = true;
            sendMessage(socket, Kind::Message, handler(request));
        }
    } catch (const DeviceLost& error) {
        sendMessage(socket, error.isGuilty ? Kind::Crash : Kind::Reset, error.what());
    } catch (const DeviceGone& error) {
        sendMessage(socket, Kind::Gone, error.what());
    } catch (const Fatal& error) {
        sendMessage(socket, Kind::Fatal, error.what());
    } catch (const std::exception& error) {
        sendMessage(socket, ownHeartbeat->hasStarted ? Kind::Crash : Kind::Fatal, error.what());
    }
    _exit(0);
}

} // namespace

void beat(std::optional<std::size_t> subject, double patienceSeconds) {
    if (ownHeartbeat != nullptr)
        ownHeartbeat->beat(subject, patienceSeconds);
}

void excuse(double seconds) {
    if (ownHeartbeat == nullptr)
        return;
    ownHeartbeat->lastBeat = ownHeartbeat->clock.seconds();
    ownHeartbeat->patientUntil += seconds;
    ownHeartbeat->excused += seconds;
}

double Worker::secondsExcused() const {
    return heartbeat->excused;
}

Worker::Worker(const std::function<Handler()>& start) {
    const auto fail = [] { throw Fatal(fmt::format("cannot start a worker: {}", std::strerror(errno))); };
    std::array<int, 2> sockets{};
    void* shared = mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
        fail();
    heartbeat = new (shared) Heartbeat;
    std::fflush(nullptr);
    process = fork();
    if (process < 0)
        fail();
    close(sockets[process == 0 ? 0 : 1]);
    if (process == 0) {
        ownHeartbeat = heartbeat;
        serve(start, sockets[1]);
    }
    channel = sockets[0];
}

Worker::~Worker() {
    static Graveyard graveyard;
    if (process > 0) {
        kill(process, SIGKILL);
        graveyard.add(process);
    }
    close(channel);
    munmap(heartbeat, sizeof(Heartbeat));
}

int Worker::stop() {
    int status = 0;
    if (process > 0) {
        kill(process, SIGKILL);
        waitpid(std::exchange(process, 0), &status, 0);
    }
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

void Worker::send(std::string_view request) {
    heartbeat->beat({}, 1e9);
    sendMessage(channel, Kind::Message, request);
}

WorkerLost Worker::lost(WorkerLost::Cause cause, const std::string& why) const {
    const std::size_t subject = heartbeat->subject;
    return {heartbeat->hasStarted ? cause : WorkerLost::Cause::Start, why,
            subject == Heartbeat::nobody ? std::nullopt : std::optional(subject)};
}

std::string Worker::receive() {
    std::string text;
    const std::optional<Kind> kind = receiveMessage(channel, text);
    if (kind == Kind::Message)
        return text;
    // Ctrl-C also ends the programs that a worker runs.
    throwIfInterrupted();
    if (kind == Kind::Gone)
        throw DeviceGone(text);
    if (kind == Kind::Fatal)
        throw Fatal(text);
    if (kind)
        throw lost(kind == Kind::Reset ? WorkerLost::Cause::Reset : WorkerLost::Cause::Crash, text);
    const int signal = stop();
    throw lost(WorkerLost::Cause::Crash,
               fmt::format("the driver or a library crashed ({})", signal == 0 ? "it exited" : strsignal(signal)));
}

void Worker::throwIfLate(double timeoutSeconds) const {
    const double limit = heartbeat->hasStarted ? timeoutSeconds : startSeconds;
    const double now = heartbeat->clock.seconds();
    if (now - heartbeat->lastBeat > limit)
        throw lost(WorkerLost::Cause::Timeout,
                   fmt::format("timed out after {} s (--timeout); a shader may loop without end", limit));
    if (now > heartbeat->patientUntil)
        throw lost(WorkerLost::Cause::Patience, "it took too long");
}

bool Retries::allow(const WorkerLost& loss) {
    constexpr int mostResets = 3;
    // Mesa 26 can crash when two processes start it at once on a fresh machine.
    if (loss.cause == WorkerLost::Cause::Start && ++starts > 1)
        throw Fatal(fmt::format("cannot start the device: {}", loss.what()));
    const bool isAllowed =
        loss.cause == WorkerLost::Cause::Start || (loss.cause == WorkerLost::Cause::Reset && ++resets <= mostResets);
    resets = isAllowed ? resets : 0;
    return isAllowed;
}

} // namespace toon
