#include "device/browser/relay/switchboard.h"

#include "base/text.h"

#include <sys/socket.h>

#include <utility>

// A page's text messages are "hello\nTAB\nIDENTITY\nDESCRIPTION", "unable\nWHY", "hidden", "visible" and "lost".
// It is told "seated", "busy", "stranger", "replaced", "progress TEXT" and "result TEXT". Binary messages are the
// workers'.
namespace toon::browser {

Switchboard::Switchboard(int listener, const std::string& token)
    : server(listener, token,
             {[this](Socket socket, bool isBinary) {
                  constexpr std::size_t mostTextBytes = 16384;
                  return isBinary ? (socket == page ? owed.value_or(0) : 0) : mostTextBytes;
              },
              [this](Socket socket, std::string message, bool isBinary) {
                  if (!isBinary)
                      return hear(socket, message);
                  if (socket != page || !owed)
                      return;
                  owed.reset();
                  sinceWork = {};
                  if (std::exchange(isStale, false))
                      greet();
                  else
                      post(worker, {Letter::Kind::Reply, std::move(message)});
              },
              [this](Socket socket, bool saidTooMuch) {
                  if (socket != page)
                      return;
                  page = nullptr;
                  unseat(saidTooMuch ? "the page sent more than it was asked for, and was cut off"
                                     : "the page was reloaded, or lost its WebGL context or its connection");
              }}) {}

void Switchboard::hear(Socket socket, const std::string& text) {
    // Chrome takes WebGL from a site whose work has reset the GPU twice, so such work gets no second try.
    if (socket == page && text == "lost" && owed && !isHidden && !forgivesResets && isGreeted)
        dropWorker(Letter{Letter::Kind::Guilty, "the GPU was reset, and the page lost its WebGL context"});
    else if (socket == page)
        isHidden = text == "hidden";
    else if (text.starts_with("hello\n"))
        seat(socket, text);
    else if (text.starts_with("unable\n"))
        inability = text.substr(7);
}

void Switchboard::seat(Socket socket, const std::string& hello) {
    const std::vector<std::string_view> lines = split(hello, '\n');
    const bool isStranger = lines.size() != 4 || lines[2].empty() || (!identity.empty() && lines[2] != identity);
    // The same tab may come back before its old connection is known to be dead.
    // So may a second scan of the code, whose tab hides the first.
    const bool isForsaken = absence() == Absence::Hidden && secondsAbsent() > 3;
    if (gone || isStranger || (page != nullptr && lines[1] != tab && !isForsaken)) {
        server.send(socket, gone ? "result The run has ended." : (isStranger ? "stranger" : "busy"));
        server.close(socket);
        return;
    }
    if (page != nullptr) {
        tell("replaced");
        unseat("the page lost its connection");
    }
    page = socket;
    tab = lines[1];
    identity = lines[2];
    description = lines[3];
    inability.clear();
    sinceWork = {};
    tell("seated");
    greet();
}

void Switchboard::unseat(const std::string& why) {
    dismissPage();
    owed.reset();
    isStale = isHidden = false;
    sinceWork = {};
    if (isGreeted)
        dropWorker(Letter{Letter::Kind::Lost, why});
}

void Switchboard::dismissPage() {
    if (page != nullptr)
        server.close(std::exchange(page, nullptr));
}

void Switchboard::tell(const std::string& text) {
    if (page != nullptr)
        server.send(page, text);
}

void Switchboard::addWorker(int socket) {
    dropWorker({});
    worker = socket;
    server.watch(
        socket, [this, socket] { return takeRequest(socket); },
        [this, socket] {
            if (socket != worker)
                return;
            worker = -1;
            dropWorker({});
        });
    if (gone)
        giveUp(*gone);
    greet();
}

void Switchboard::greet() {
    if (worker >= 0 && page != nullptr && !owed && !std::exchange(isGreeted, true))
        post(worker, {Letter::Kind::Greeting, description});
}

bool Switchboard::takeRequest(int socket) {
    std::optional<Letter> letter = collect(socket);
    if (!letter || socket != worker || !isGreeted)
        return false;
    owed = letter->mostReplyBytes;
    sinceWork = {};
    server.send(page, std::move(letter->bytes), true);
    return true;
}

void Switchboard::dropWorker(const std::optional<Letter>& farewell) {
    if (worker >= 0 && farewell)
        post(worker, *farewell);
    // The server closes the descriptor, once it sees this.
    shutdown(std::exchange(worker, -1), SHUT_RDWR);
    if (std::exchange(isGreeted, false) && owed) {
        isStale = true;
        sinceWork = {};
    }
}

void Switchboard::giveUp(const std::string& why) {
    dropWorker(Letter{Letter::Kind::Gone, why});
    gone = std::string(why);
}

Switchboard::Absence Switchboard::absence() const {
    if (page == nullptr)
        return identity.empty() ? Absence::NotCome : Absence::Left;
    if (owed && (isHidden || isStale))
        return isHidden ? Absence::Hidden : Absence::Stuck;
    return Absence::None;
}

void Switchboard::tick() {
    if (absence() == Absence::None)
        sinceWork = {};
    else if (worker >= 0)
        post(worker, {Letter::Kind::Waiting});
}

} // namespace toon::browser
