#include "cli/delivery.h"

#include "report/narration.h"
#include "report/terminal.h"

#include <algorithm>

namespace toon {
namespace {

ExitStatus statusOf(const Results& results) {
    Verdict worst = Verdict::Passed;
    for (const Results* run : allDevices(results)) {
        const Verdict verdict = verdictOf(*run);
        worst = std::max(worst, verdict == Verdict::Undecided && run->allowsUndecided ? Verdict::Passed : verdict);
    }
    constexpr std::array statuses{exitClean, exitUndecided, exitCannotRun, exitRegressed};
    return statuses[std::size_t(worst)];
}

} // namespace

ExitStatus deliver(Results& results, const OutputFolder* output) {
    settle(results);
    narrate(results);
    // Written first, so that a reader who closes the pipe early does not cost the report.
    if (output != nullptr)
        output->publish(results);
    fmt::print(stderr, "{}", errorLines(results));
    if (const char* actions = std::getenv("GITHUB_ACTIONS");
        actions != nullptr && std::string_view(actions) == "true") {
        const char* workspace = std::getenv("GITHUB_WORKSPACE");
        fmt::print("{}", githubAnnotations(results, workspace == nullptr ? fs::current_path() : workspace));
    }
    fmt::print("{}", terminalReport(results));
    if (output != nullptr)
        fmt::print("report: {}\n", displayPath(output->index()));

    const ExitStatus status = statusOf(results);
    std::fflush(stdout);
    if (status == exitCannotRun)
        std::fputs("no case ran: this device skipped every one\n", stderr);
    if (status == exitUndecided)
        std::fputs("nothing failed, but not every case was decided; --allow-undecided lets that pass\n", stderr);
    return status;
}

} // namespace toon
