#include "device/browser/session.h"

#include "base/signals.h"
#include "base/text.h"
#include "device/browser/device.h"
#include "device/gl/context.h"

#include <unistd.h>

namespace toon::browser {

Session::Session(SessionOptions given) : options(std::move(given)), choice(parseChoice(options.selector).value()) {
    if (choice.kind != Choice::Kind::Visitor)
        requireProgram(choice.kind);
}

Session::~Session() {
    if (relay)
        relay->dismiss();
}

std::string Session::ask(const std::string& question) {
    std::string answer;
    try {
        answer = relay->ask(replaceAll(question, "\n", "\v") + "\n", "\f", 60);
    } catch (const Error& error) {
        throw Fatal(fmt::format("the browser's relay {}", error.what()));
    }
    answer.pop_back();
    return answer;
}

void Session::await() {
    if (relay)
        return;
    relay.emplace(std::vector<std::string>{options.programs / "toonbench-relay", options.selector, options.address,
                                           fmt::to_string(options.patienceSeconds),
                                           isatty(STDERR_FILENO) != 0 ? "colour" : "plain"},
                  std::vector<std::string>(), Process::Input::Questions);
    for (std::string state; state != "ready"; usleep(5000)) {
        throwIfInterrupted();
        const std::string answer = ask("state");
        state = answer.substr(0, answer.find(' '));
        const std::string rest = answer.substr(std::min(answer.size(), state.size() + 1));
        if (state == "gone")
            throw Error(rest);
        if (state == "ready")
            channel = rest;
        else
            fmt::print(stderr, "{}", rest);
    }
}

std::unique_ptr<Device> Session::open(std::function<void(double)> onWait) const {
    // Only a browser on this machine can have missed its GPU, and a back end that is named is meant.
    const bool wasAsked = choice.kind == Choice::Kind::Visitor || !choice.backEnd.empty() ||
                          std::getenv("LIBGL_ALWAYS_SOFTWARE") != nullptr;
    const std::vector<std::string> gpus = wasAsked ? std::vector<std::string>() : gl::findGpuFiles();
    return std::make_unique<BrowserDevice>(channel, std::move(onWait),
                                           gpus.empty() ? "" : gpus.front() + ": the browser does not use it");
}

void Session::showProgress(const std::string& text) {
    // Each change is composited on the GPU that is being timed.
    if (channel.empty() || choice.kind != Choice::Kind::Visitor || sinceProgress.seconds() < 1)
        return;
    sinceProgress = {};
    ask("progress " + text);
}

void Session::showResult(const std::string& text) {
    if (!channel.empty())
        ask("result " + text);
}

} // namespace toon::browser
