#include "cli/delivery.h"

#include "report/narration.h"
#include "report/terminal.h"
#include "report/wording.h"

#include <algorithm>

namespace toon {
namespace {

Verdict worstVerdict(const Results& results) {
    Verdict worst = Verdict::Passed;
    for (const Results* run : allDevices(results)) {
        const Verdict verdict = verdictOf(*run);
        worst = std::max(worst, verdict == Verdict::Undecided && run->allowsUndecided ? Verdict::Passed : verdict);
    }
    return worst;
}

} // namespace

ExitStatus deliver(Results& results, const OutputFolder* output, bool isVerbose, const RunOptions* run) {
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
    fmt::print("{}", terminalReport(results, isVerbose));
    if (output != nullptr)
        fmt::print("report: {}\n", displayPath(output->index()));

    if (run != nullptr && run->browser)
        run->browser->showResult(results.against ? tally(results) + "\n" + speedTally(results) : tally(results));
    const Verdict verdict = worstVerdict(results);
    std::fflush(stdout);
    for (const Results* each : allDevices(results)) {
        if (!each->cutShort.empty())
            fmt::print(stderr, "the run was cut short: {}\n", printable(each->cutShort));
    }
    if (verdict == Verdict::NothingRan)
        std::fputs("no case ran: this device skipped every one\n", stderr);
    if (verdict == Verdict::Undecided)
        std::fputs("nothing failed, but not every case was decided; --allow-undecided lets that pass\n", stderr);
    constexpr std::array statuses{exitClean, exitUndecided, exitCannotRun, exitRegressed, exitCannotRun};
    return statuses[std::size_t(verdict)];
}

} // namespace toon
