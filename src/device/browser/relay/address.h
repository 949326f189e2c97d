#pragma once

#include <string>
#include <vector>

namespace toon::browser {

struct Listener {
    int socket = -1;
    int port = 0;
    /// The hosts by which a page can reach it, as they stand in a link. The likeliest comes first.
    std::vector<std::string> hosts;
    bool isLoopback = false;
};

/// `address` is "HOST", "HOST:PORT", "[IPV6]:PORT", "PORT" or empty. The default host is loopback, and the default
/// port any free one.
Listener listenAt(const std::string& address);

} // namespace toon::browser
