#include "device/browser/relay/server.h"

#include "base/embedded.h"
#include "base/error.h"

#include <libwebsockets.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <array>
#include <utility>

namespace toon::browser {
namespace {

constexpr std::size_t packetBytes = 1 << 18;

/// All that is ever served. They are compiled in, so no path reaches a file.
constexpr std::array<std::string_view, 8> playerFiles{"index.html", "player.css", "player.js", "screen.js",
                                                      "gpu.js",     "link.js",    "pixels.js", "timer.js"};

/// The page may load nothing from elsewhere and leaks no token. Isolation also earns it a finer clock.
constexpr std::string_view commonHeaders =
    "Connection: close\r\n"
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: default-src 'self'; connect-src 'self' ws:; img-src data:\r\n"
    "Cross-Origin-Opener-Policy: same-origin\r\n"
    "Cross-Origin-Embedder-Policy: require-corp\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "X-Content-Type-Options: nosniff\r\n";

/// Of a GET request; empty for any other.
std::string pathOf(lws* client) {
    std::array<char, 128> path{};
    return lws_hdr_copy(client, path.data(), int(path.size()), WSI_TOKEN_GET_URI) > 0 ? path.data() : "";
}

bool write(lws* connection, std::string_view bytes, int kind) {
    std::string padded = std::string(LWS_PRE, '\0').append(bytes);
    return lws_write(connection, reinterpret_cast<unsigned char*>(padded.data()) + LWS_PRE, bytes.size(),
                     lws_write_protocol(kind)) >= 0;
}

} // namespace

Server::Server(int listener, std::string secret, Events handlers)
    : token(std::move(secret)), events(std::move(handlers)) {
    static const std::array<lws_protocols, 2> protocols{
        {{.name = "player",
          .callback =
              [](lws* connection, lws_callback_reasons reason, void*, void* in, std::size_t size) {
                  auto* server = static_cast<Server*>(lws_context_user(lws_get_context(connection)));
                  const bool hasBytes = reason == LWS_CALLBACK_RECEIVE && size > 0;
                  return server->dispatch(connection, reason,
                                          hasBytes ? std::string_view(static_cast<const char*>(in), size) : "");
              },
          .rx_buffer_size = packetBytes}}};
    // A page that is timing answers no ping, so only the kernel's keep-alive may call it dead.
    static const lws_retry_bo_t noPings{};
    lws_set_log_level(0, nullptr);
    lws_context_creation_info info{};
    info.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS;
    info.port = CONTEXT_PORT_NO_LISTEN_SERVER;
    info.protocols = protocols.data();
    info.uid = info.gid = -1;
    info.user = this;
    info.fd_limit_per_thread = 128;
    info.max_http_header_data = 16384;
    info.pt_serv_buf_size = packetBytes;
    info.retry_and_idle_policy = &noPings;
    context = lws_create_context(&info);
    host = context == nullptr ? nullptr : lws_create_vhost(context, &info);
    if (host == nullptr)
        throw Error("cannot start the page's server");
    watch(listener, [this, listener] {
        accept(listener);
        return true;
    });
}

Server::~Server() {
    peers.clear();
    watches.clear();
    lws_context_destroy(context);
}

void Server::accept(int listener) {
    const int client = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (client < 0)
        return;
    // A phone that has left the network is noticed within about 15 s.
    for (const auto& [level, name, value] :
         std::initializer_list<std::array<int, 3>>{{IPPROTO_TCP, TCP_NODELAY, 1},
                                                   {SOL_SOCKET, SO_KEEPALIVE, 1},
                                                   {IPPROTO_TCP, TCP_KEEPIDLE, 3},
                                                   {IPPROTO_TCP, TCP_KEEPINTVL, 3},
                                                   {IPPROTO_TCP, TCP_USER_TIMEOUT, 15'000}})
        setsockopt(client, level, name, &value, sizeof value);
    lws_adopt_socket_vhost(host, client);
}

void Server::watch(int descriptor, std::function<bool()> onReadable, std::function<void()> onEnd) {
    if (lws* file = lws_adopt_descriptor_vhost(host, LWS_ADOPT_RAW_FILE_DESC, {descriptor}, "player", nullptr))
        watches[file] = {std::move(onReadable), std::move(onEnd)};
    else
        onEnd();
}

void Server::send(Socket socket, std::string message, bool isBinary) {
    peers.at(socket).outgoing.push_back({std::move(message), isBinary});
    lws_callback_on_writable(socket);
}

void Server::close(Socket socket) {
    peers.at(socket).isClosing = true;
    lws_callback_on_writable(socket);
    // A connection that takes nothing more must end as well.
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, 2);
}

void Server::serve() {
    lws_service(context, 0);
}

const char* Server::afterToken(const std::string& path) const {
    const std::string wanted = "/" + token + "/";
    const bool matches =
        path.size() >= wanted.size() && lws_timingsafe_bcmp(path.data(), wanted.data(), unsigned(wanted.size())) == 0;
    return matches ? path.c_str() + wanted.size() : nullptr;
}

void Server::answer(lws* client) const {
    const std::string path = pathOf(client);
    const char* rest = afterToken(path);
    const std::string name = rest == nullptr ? "" : (*rest == '\0' ? "index.html" : rest);
    const bool isKnown = std::ranges::count(playerFiles, name) > 0;
    const std::string_view body =
        isKnown ? embeddedFile("device/browser/player/" + name) : "Open the whole link that toonbench printed.\n";
    const std::string type = isKnown ? name.substr(name.find('.') + 1) : "plain";
    write(client,
          fmt::format("HTTP/1.1 {}\r\n{}Content-Type: text/{}; charset=utf-8\r\nContent-Length: {}\r\n\r\n{}",
                      isKnown ? "200 OK" : (rest == nullptr ? "403 Forbidden" : "404 Not Found"), commonHeaders,
                      type == "js" ? "javascript" : type, body.size(), body),
          LWS_WRITE_HTTP_HEADERS);
}

bool Server::receive(Socket socket, std::string_view bytes) {
    Peer& peer = peers.at(socket);
    const bool isBinary = lws_frame_is_binary(socket) != 0;
    if (peer.isClosing)
        return true;
    if (peer.incoming.size() + bytes.size() > events.allowance(socket, isBinary)) {
        peer.saidTooMuch = true;
        lws_close_reason(socket, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, nullptr, 0);
        peer.isClosing = true;
        events.onClose(socket, true);
        return false;
    }
    peer.incoming.append(bytes);
    if (lws_is_final_fragment(socket) != 0 && lws_remaining_packet_payload(socket) == 0)
        events.onMessage(socket, std::exchange(peer.incoming, {}), isBinary);
    return true;
}

bool Server::transmit(Socket socket) {
    Peer& peer = peers.at(socket);
    if (peer.outgoing.empty()) {
        lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, nullptr, 0);
        return !peer.isClosing;
    }
    const auto& [bytes, isBinary] = peer.outgoing.front();
    const std::string_view packet = std::string_view(bytes).substr(peer.sent, packetBytes / 2);
    const bool isLast = peer.sent + packet.size() == bytes.size();
    if (!write(socket, packet,
               lws_write_ws_flags(isBinary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT, int(peer.sent == 0), int(isLast))))
        return false;
    peer.sent = isLast ? 0 : peer.sent + packet.size();
    if (isLast)
        peer.outgoing.pop_front();
    if (!peer.outgoing.empty() || peer.isClosing)
        lws_callback_on_writable(socket);
    return true;
}

int Server::dispatch(lws* connection, int reason, std::string_view bytes) {
    switch (reason) {
    case LWS_CALLBACK_HTTP: answer(connection); return -1;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: return afterToken(pathOf(connection)) == nullptr ? -1 : 0;
    case LWS_CALLBACK_ESTABLISHED: peers[connection]; return 0;
    case LWS_CALLBACK_RECEIVE: return receive(connection, bytes) ? 0 : -1;
    case LWS_CALLBACK_SERVER_WRITEABLE: return transmit(connection) ? 0 : -1;
    case LWS_CALLBACK_CLOSED:
        if (const auto gone = peers.extract(connection); gone && !gone.mapped().saidTooMuch)
            events.onClose(connection, false);
        return 0;
    case LWS_CALLBACK_RAW_RX_FILE: return watches.at(connection).onReadable() ? 0 : -1;
    case LWS_CALLBACK_RAW_CLOSE_FILE:
        if (const auto gone = watches.extract(connection))
            gone.mapped().onEnd();
        return 0;
    default: return 0;
    }
}

} // namespace toon::browser
