#include "base/sockets.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

namespace toon {
namespace {

bool transfer(auto operation, pollfd end, auto* data, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = operation(end.fd, data + done, size - done, MSG_NOSIGNAL);
        if (count > 0)
            done += std::size_t(count);
        else if (count < 0 && errno == EAGAIN)
            poll(&end, 1, -1);
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

} // namespace

bool sendAll(int socket, const void* data, std::size_t size) {
    return transfer(send, {socket, POLLOUT, 0}, static_cast<const char*>(data), size);
}

bool receiveAll(int socket, void* data, std::size_t size) {
    return transfer(recv, {socket, POLLIN, 0}, static_cast<char*>(data), size);
}

} // namespace toon
