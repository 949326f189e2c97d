#include "device/browser/relay/address.h"

#include "base/error.h"
#include "base/text.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace toon::browser {
namespace {

bool isPort(const std::string& text) {
    return !text.empty() && text.size() <= 5 && text.find_first_not_of("0123456789") == std::string::npos &&
           std::stoi(text) <= 65535;
}

std::pair<std::string, std::string> hostAndPort(const std::string& address) {
    if (isPort(address))
        return {"", address};
    const std::size_t colon = address.rfind(':');
    const bool hasPort = colon != std::string::npos && (address.find(':') == colon || address[colon - 1] == ']');
    std::string host = hasPort ? address.substr(0, colon) : address;
    std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
    return {host, hasPort ? address.substr(colon + 1) : "0"};
}

std::pair<std::string, int> numbersOf(const sockaddr* address, socklen_t size) {
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
    return {host.data(), std::atoi(port.data())};
}

/// This machine's IPv4 addresses. Containers' bridges come late, and loopback last.
std::vector<std::string> ownHosts() {
    ifaddrs* first = nullptr;
    getifaddrs(&first);
    std::array<std::vector<std::string>, 2> hosts;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
            (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
            continue;
        const std::string_view name = each->ifa_name;
        const bool isBridge = name.starts_with("docker") || name.starts_with("br-") || name.starts_with("virbr");
        hosts[isBridge ? 1 : 0].push_back(numbersOf(each->ifa_addr, sizeof(sockaddr_in)).first);
    }
    freeifaddrs(first);
    hosts[0].insert(hosts[0].end(), hosts[1].begin(), hosts[1].end());
    hosts[0].emplace_back("127.0.0.1");
    return hosts[0];
}

} // namespace

Listener listenAt(const std::string& address) {
    const auto fail = [&](const char* why) { throw Error({}, "cannot listen on '{}': {}", address, why); };
    const auto [named, service] = hostAndPort(address);
    if (!isPort(service))
        fail("--listen takes HOST, HOST:PORT or PORT, with a port up to 65535");
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    const bool isDefault = named.empty() || lowercase(named) == "localhost";
    if (const int fault = getaddrinfo(isDefault ? "127.0.0.1" : named.c_str(), service.c_str(), &wanted, &found))
        fail(gai_strerror(fault));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);

    const int end = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int on = 1;
    setsockopt(end, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(end, found->ai_addr, found->ai_addrlen) != 0 || listen(end, 16) != 0 ||
        getsockname(end, found->ai_addr, &found->ai_addrlen) != 0)
        fail(std::strerror(errno));
    const auto [host, port] = numbersOf(found->ai_addr, found->ai_addrlen);
    if (host == "0.0.0.0" || host == "::")
        return {end, port, ownHosts()};
    return {end, port, {contains(host, ":") ? "[" + host + "]" : host}, host.starts_with("127.") || host == "::1"};
}

} // namespace toon::browser
