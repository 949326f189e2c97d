#pragma once

#include "base/files.h"
#include "base/process.h"
#include "base/stopwatch.h"
#include "device/browser/choice.h"
#include "device/device.h"

namespace toon::browser {

struct SessionOptions {
    /// What --device says.
    std::string selector;
    /// What --listen says.
    std::string address;
    /// How long a page that has left or is hidden is waited for.
    double patienceSeconds = 60;
    /// Where toonbench-relay is.
    fs::path programs;
};

/// One browser for the whole of a command. Workers come and go, so the connection is held by the relay, a process of
/// its own that ends with this object.
class Session {
public:
    explicit Session(SessionOptions options);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// The first call starts the browser or prints the link, and waits for the page. Throws if none comes.
    void await();

    /// In a worker, after await(). `onWait` gets the seconds that pass while the page is away.
    [[nodiscard]] std::unique_ptr<Device> open(std::function<void(double)> onWait) const;

    /// For the page to show.
    void showProgress(const std::string& text);
    void showResult(const std::string& text);

private:
    std::string ask(const std::string& question);

    SessionOptions options;
    Choice choice;
    std::optional<Process> relay;
    std::string channel;
    Stopwatch sinceProgress;
};

} // namespace toon::browser
