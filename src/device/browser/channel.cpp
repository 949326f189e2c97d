#include "device/browser/channel.h"

#include "base/error.h"
#include "base/sockets.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

namespace toon::browser {
namespace {

struct Header {
    Letter::Kind kind;
    std::uint64_t size;
    std::uint64_t mostReplyBytes;
};

/// Returns the socket, or -1.
int openAt(const std::string& name, auto attach) {
    // A path that starts with a zero byte is in Linux's abstract namespace.
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    const int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (attach(end, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
        return end;
    close(end);
    return -1;
}

} // namespace

bool post(int socket, const Letter& letter) {
    const Header header{letter.kind, letter.bytes.size(), letter.mostReplyBytes};
    return sendAll(socket, &header, sizeof header) && sendAll(socket, letter.bytes.data(), letter.bytes.size());
}

std::optional<Letter> collect(int socket) {
    Header header{};
    if (!receiveAll(socket, &header, sizeof header))
        return {};
    Letter letter{header.kind, std::string(header.size, '\0'), header.mostReplyBytes};
    if (!receiveAll(socket, letter.bytes.data(), header.size))
        return {};
    return letter;
}

int listenLocally(const std::string& name) {
    const int listener = openAt(name, bind);
    if (listener < 0 || listen(listener, 8) != 0)
        throw Error({}, "cannot open a local socket: {}", std::strerror(errno));
    return listener;
}

int acceptLocally(int listener) {
    const int peer = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    ucred owner{};
    socklen_t size = sizeof owner;
    if (getsockopt(peer, SOL_SOCKET, SO_PEERCRED, &owner, &size) == 0 && owner.uid == geteuid())
        return peer;
    close(peer);
    return -1;
}

int connectLocally(const std::string& name) {
    return openAt(name, connect);
}

} // namespace toon::browser
