#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Letters between a worker and the relay, over a local socket that has no file.
namespace toon::browser {

struct Letter {
    enum class Kind : std::uint64_t {
        /// For the page.
        Request,
        /// What the page said of itself. It is the relay's first answer to a worker.
        Greeting,
        Reply,
        /// The page is away or hidden, which is no fault of the request.
        Waiting,
        /// What the page held is lost, but a new worker may go on. The text says why.
        Lost,
        /// The same, but the request is to blame, and must not be made again.
        Guilty,
        /// No page will come any more.
        Gone
    };

    Kind kind = Kind::Request;
    std::string bytes;
    /// For a request: the most that the page may send back.
    std::uint64_t mostReplyBytes = 0;
};

/// False if the other end has gone.
bool post(int socket, const Letter& letter);
std::optional<Letter> collect(int socket);

int listenLocally(const std::string& name);
/// -1 for a process of another user.
int acceptLocally(int listener);
/// -1 if nobody listens.
int connectLocally(const std::string& name);

} // namespace toon::browser
