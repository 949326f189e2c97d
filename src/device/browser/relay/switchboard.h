#pragma once

#include "base/stopwatch.h"
#include "device/browser/channel.h"
#include "device/browser/relay/server.h"

namespace toon::browser {

/// Seats one page at a time, and passes one worker's requests to it.
class Switchboard {
public:
    Switchboard(int listener, const std::string& token);

    /// It takes the place of the worker before it.
    void addWorker(int socket);

    /// A few times a second: tells a worker that waits that it is not forgotten.
    void tick();

    /// No page is seated from now on, and each worker is told why.
    void giveUp(const std::string& why);
    /// Stops waiting for the page that is seated.
    void unseat(const std::string& why);
    /// A message of the page's protocol, such as "progress ...".
    void tell(const std::string& text);
    void dismissPage();

    enum class Absence { None, NotCome, Left, Hidden, Stuck };

    /// Why work cannot go on now, and for how long that has been so.
    [[nodiscard]] Absence absence() const;
    [[nodiscard]] double secondsAbsent() const { return sinceWork.seconds(); }

    Server server;
    std::optional<std::string> gone;
    /// What the last page to try said, if it has no WebGL 2.
    std::string inability;
    /// The browser gives the page a new context however often it loses one.
    bool forgivesResets = false;

private:
    void hear(Socket socket, const std::string& text);
    void seat(Socket socket, const std::string& hello);
    bool takeRequest(int socket);
    void dropWorker(const std::optional<Letter>& farewell);
    void greet();

    Socket page = nullptr;
    std::string tab;
    /// The browser and the GPU of the first page. No other may take its place.
    std::string identity;
    std::string description;
    bool isHidden = false;

    int worker = -1;
    bool isGreeted = false;
    /// While the page owes a reply, the most that it may send.
    std::optional<std::size_t> owed;
    /// The worker that asked for it has gone.
    bool isStale = false;
    Stopwatch sinceWork;
};

} // namespace toon::browser
