// toonbench-relay SELECTOR ADDRESS PATIENCE colour|plain. It holds a browser's connection for a command's workers. The
// command asks on standard input, a line at a time, and each answer ends in a form feed. It ends when its input does.
#include "base/text.h"
#include "device/browser/relay/headless.h"
#include "device/browser/relay/invitation.h"
#include "device/browser/relay/switchboard.h"

#include <sys/timerfd.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace toon::browser {
namespace {

using Absence = Switchboard::Absence;

class Relay {
public:
    Relay(Choice choice, const std::string& address, double patience, bool hasColour)
        : choice(std::move(choice)), patience(patience), listener(listenAt(address)), board(listener.socket, token) {
        const int workers = listenLocally(channel);
        board.server.watch(workers, [this, workers] {
            if (const int worker = acceptLocally(workers); worker >= 0)
                board.addWorker(worker);
            return true;
        });
        board.server.watch(
            STDIN_FILENO, [this] { return listen(); }, [this] { isOver = true; });
        const int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
        const itimerspec period{{0, 200'000'000}, {0, 200'000'000}};
        timerfd_settime(timer, 0, &period, nullptr);
        board.server.watch(timer, [this, timer] {
            std::uint64_t ticks = 0;
            isDue = true;
            return read(timer, &ticks, sizeof ticks) != 0;
        });
        board.forgivesResets = !isVisited();
        if (isVisited())
            news = invitationTo(listener, token, hasColour);
        else
            headless.emplace(this->choice, linkTo(listener, token));
    }

    void run() {
        while (!isOver) {
            board.server.serve();
            if (!std::exchange(isDue, false) || board.gone)
                continue;
            board.tick();
            try {
                isVisited() ? watchVisitor() : watchHeadless();
            } catch (const Error& error) {
                board.giveUp(error.what());
            }
        }
        if (!isVisited())
            return;
        board.tell("result " + result);
        board.dismissPage();
        for (const Stopwatch waited; board.server.hasSockets() && waited.seconds() < 1;)
            board.server.serve();
    }

private:
    [[nodiscard]] bool isVisited() const { return choice.kind == Choice::Kind::Visitor; }

    void watchVisitor() {
        constexpr double firstPatience = 600;
        const Absence absence = board.absence();
        if (absence == Absence::NotCome && !std::exchange(board.inability, {}).empty())
            news += "A browser without WebGL 2 opened the link. Still waiting.\n";
        if (absence == Absence::None ||
            board.secondsAbsent() < (absence == Absence::NotCome ? firstPatience : patience))
            return;
        if (absence == Absence::NotCome)
            throw Error({}, "nothing opened the link in {:g} minutes", firstPatience / 60);
        if (!board.inability.empty())
            throw Error({}, "the browser gives the page no WebGL 2 any more: {}", board.inability);
        throw Error({}, "the page {} {:g} s (--timeout)",
                    absence == Absence::Left     ? "was closed or lost its connection, and did not come back in"
                    : absence == Absence::Hidden ? "cannot be timed while it is hidden, and stayed hidden for"
                                                 : "is stuck in a case that timed out, and did not recover in",
                    patience);
    }

    void watchHeadless() {
        constexpr double startSeconds = 120;
        constexpr int mostRestarts = 3;
        const Absence absence = board.absence();
        const std::optional<std::string> lastWords = headless->lastWords();
        if (!board.inability.empty() && (absence == Absence::NotCome || restarts > 0))
            throw Error({}, "the browser has no WebGL 2: {}", board.inability);
        if (absence == Absence::NotCome && lastWords)
            throw Error({}, "the browser ended before it opened the page: {}", *lastWords);
        if (absence == Absence::NotCome && board.secondsAbsent() > startSeconds)
            throw Error({},
                        "the browser did not open the page in {:g} s. If it is a snap, set TMPDIR to a folder "
                        "in your home",
                        startSeconds);
        restarts = absence == Absence::None ? 0 : restarts;
        // A page that has only lost its context comes back by itself.
        const double grace = absence == Absence::Stuck ? 0.5 : (restarts == 0 ? 5 : startSeconds);
        if (absence == Absence::NotCome || (!lastWords && (absence == Absence::None || board.secondsAbsent() < grace)))
            return;
        if (++restarts > mostRestarts)
            throw Error({}, "the browser did not come back in {} starts{}", mostRestarts,
                        lastWords ? ": " + *lastWords : "");
        board.unseat("the browser crashed");
        board.inability.clear();
        headless.emplace(choice, linkTo(listener, token));
    }

    bool listen() {
        std::array<char, 4096> block{};
        const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
        if (count <= 0)
            return count < 0 && errno == EAGAIN;
        if (question.append(block.data(), std::size_t(count)).back() != '\n')
            return true;
        question.pop_back();
        fmt::print("{}\f", answer(replaceAll(std::exchange(question, {}), "\v", "\n")));
        return std::fflush(stdout) == 0;
    }

    std::string answer(const std::string& line) {
        if (line.starts_with("progress "))
            board.tell(line);
        else if (line.starts_with("result "))
            result = line.substr(7);
        if (board.gone)
            return "gone " + *board.gone;
        return board.absence() == Absence::NotCome ? "waiting " + std::exchange(news, {}) : "ready " + channel;
    }

    Choice choice;
    double patience;
    std::string token = newToken();
    std::string channel = "toonbench-" + newToken();
    Listener listener;
    Switchboard board;
    std::optional<Headless> headless;
    int restarts = 0;
    std::string question;
    /// For the command to print.
    std::string news;
    std::string result = "The run ended early. The terminal says why.";
    bool isDue = false;
    bool isOver = false;
};

} // namespace
} // namespace toon::browser

int main(int argc, char** argv) try {
    using namespace toon;
    if (argc != 5)
        throw Error("toonbench-relay is a part of toonbench: use `toonbench check --device browser`");
    // Ctrl-C reaches this process too, which has a browser to end first. A handler, unlike SIG_IGN, is not inherited.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
        std::signal(signal, [](int) {});
    browser::Relay(browser::parseChoice(argv[1]).value(), argv[2], std::stod(argv[3]),
                   std::string_view(argv[4]) == "colour")
        .run();
} catch (const std::exception& error) {
    std::printf("gone %s\f", error.what());
    return 2;
}
