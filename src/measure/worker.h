#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace toon {

/// The worker is gone, and another has to take its place.
struct WorkerLost : std::runtime_error {
    enum class Cause {
        /// It died before its first request.
        Start,
        Crash,
        Timeout,
        /// It took longer than it had said was worth waiting for.
        Patience,
        /// Something else reset the GPU.
        Reset
    };
    WorkerLost(Cause cause, const std::string& why, std::optional<std::size_t> subject)
        : std::runtime_error(why), cause(cause), subject(subject) {}

    Cause cause;
    /// What its last beat named.
    std::optional<std::size_t> subject;
};

/// In a worker, a sign of life: it restarts the time limit, and names what to blame if no other follows. It goes
/// through shared memory, so it wakes nobody and disturbs no timing. Outside a worker it does nothing.
void beat(std::optional<std::size_t> subject = {}, double patienceSeconds = 1e9);

/// In a worker: these seconds went on waiting for the device, and count against no limit and no budget.
void excuse(double seconds);

/// A fork that answers requests, so that a driver that hangs or crashes costs only one of them. The caller must have
/// no threads and no device.
class Worker {
public:
    using Handler = std::function<std::string(std::string_view request)>;

    /// `start` runs in the fork, which sees the caller's memory as it now is.
    explicit Worker(const std::function<Handler()>& start);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void send(std::string_view request);
    /// Readable once there is a reply, or the worker has died.
    [[nodiscard]] int socket() const { return channel; }
    /// Throws WorkerLost; or Fatal, for that and for whatever `start` threw.
    std::string receive();
    /// Throws WorkerLost.
    void throwIfLate(double timeoutSeconds) const;

    [[nodiscard]] double secondsExcused() const;

    struct Heartbeat;

private:
    [[nodiscard]] WorkerLost lost(WorkerLost::Cause cause, const std::string& why) const;
    /// Returns the signal that ended the process, or 0.
    int stop();

    pid_t process = 0;
    int channel = -1;
    Heartbeat* heartbeat = nullptr;
};

/// Tells the losses that are no fault of the request, and are worth another try.
class Retries {
public:
    /// Throws Fatal if the device will not start.
    bool allow(const WorkerLost& loss);
    void succeeded() { resets = 0; }

private:
    int starts = 0;
    int resets = 0;
};

} // namespace toon
