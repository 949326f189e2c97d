#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

struct lws;
struct lws_context;
struct lws_vhost;

namespace toon::browser {

/// A page's WebSocket, for as long as it is open.
using Socket = lws*;

/// One loop that serves the player, carries pages' messages and watches other descriptors. Without the token as the
/// first part of its path, a request gets nothing.
class Server {
public:
    struct Events {
        /// The most bytes that the socket's next message may have. One that goes past them is cut off.
        std::function<std::size_t(Socket, bool isBinary)> allowance;
        std::function<void(Socket, std::string message, bool isBinary)> onMessage;
        std::function<void(Socket, bool saidTooMuch)> onClose;
    };

    Server(int listener, std::string token, Events events);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Calls `onReadable` until it returns false or the other end hangs up. Then it closes the descriptor, and calls
    /// `onEnd`.
    void watch(
        int descriptor, std::function<bool()> onReadable, std::function<void()> onEnd = [] {});

    void send(Socket socket, std::string message, bool isBinary = false);
    /// Once what was sent has gone out.
    void close(Socket socket);
    [[nodiscard]] bool hasSockets() const { return !peers.empty(); }

    /// Waits for something to happen, and deals with it.
    void serve();

private:
    struct Peer {
        struct Message {
            std::string bytes;
            bool isBinary = false;
        };
        std::deque<Message> outgoing;
        std::size_t sent = 0;
        std::string incoming;
        bool isClosing = false;
        bool saidTooMuch = false;
    };
    struct Watch {
        std::function<bool()> onReadable;
        std::function<void()> onEnd;
    };

    /// Both return false to end the connection.
    bool receive(Socket socket, std::string_view bytes);
    bool transmit(Socket socket);
    void accept(int listener);
    void answer(lws* client) const;
    /// What follows the token in the path; null without the token.
    [[nodiscard]] const char* afterToken(const std::string& path) const;
    int dispatch(lws* connection, int reason, std::string_view bytes);

    std::string token;
    Events events;
    lws_context* context = nullptr;
    lws_vhost* host = nullptr;
    std::map<Socket, Peer> peers;
    std::map<lws*, Watch> watches;
};

} // namespace toon::browser
