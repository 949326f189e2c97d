#include "base/signals.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/job.h"
#include "measure/accept.h"
#include "measure/orphans.h"
#include "report/wording.h"
#include "results/json.h"

namespace toon {
namespace {

/// Only what a finished run says of its pictures. Being slower says nothing about those.
Results picturesOf(const std::string& from, const std::string& suite) {
    const Results run = loadResults(from);
    if (run.command == "bench" || run.command == "history" || run.command == "cost")
        throw Error({resultsFile(from)}, "this is a {} run, which keeps no pictures", run.command);
    Results results{.suite = suite, .identity = run.identity, .device = run.device, .cases = run.cases};
    for (CaseResult& result : results.cases) {
        if (result.outcome == Status::Undecided && result.picture.figures)
            result.outcome = Status::Pass;
        else if (result.outcome == Status::Undecided)
            results.cutShort = run.cutShort;
        result.timing.reset();
        result.against.reset();
        result.costChanges.clear();
        result.otherErrors.clear();
        result.picture.images.before.clear();
    }
    return results;
}

void say(const std::string& line) {
    fmt::print("{}\n", printable(line));
}

} // namespace

ExitStatus commandAccept(const AcceptRequest& request) {
    using enum CheckOptions::Pictures;
    deferInterrupts();
    Job job(request.selection, request.device);
    // The last check's report is what shows the change, so it is replaced only on request.
    std::optional<OutputFolder> output;
    if (!request.out.empty())
        output.emplace(request.out);
    const ScratchFolder scratch;
    fs::path folder = output ? output->draft() : scratch.path();

    Results results;
    if (request.from.empty()) {
        results = job.check(request.check, folder, output ? ForReport : ForAccepting, CheckOptions::Sanitizing::All);
        job.label(results, "accept");
    } else {
        folder = resultsFile(request.from).parent_path();
        if (request.check.isStrict)
            throw Error("--strict does not go with --from; give it to the run that draws the pictures");
        results = picturesOf(request.from, job.found.name);
    }
    const Accepted accepted =
        acceptRun(job.suite, job.cases, results, folder,
                  {request.forDevice, results.identity->precision == "mediump", request.check.tolerance});
    if (results.cases.empty() && !job.cases.empty())
        throw Error({resultsFile(request.from)}, "this run holds none of the selected cases");
    for (CaseResult& result : results.cases)
        result.acceptCommand.clear();
    for (const fs::path& file : accepted.written)
        say("wrote " + displayPath(file));
    for (const fs::path& file : accepted.backups)
        say(fmt::format("kept the picture that was there as {}, since toonbench had not written it",
                        displayPath(file)));

    const Strays strays = findStrays(job.suite);
    if (request.prune) {
        pruneOrphans(strays.orphans);
        for (const fs::path& file : strays.orphans)
            say("removed " + displayPath(file));
        for (const Diagnostic& kept : strays.kept)
            say("kept " + kept.str());
    } else {
        std::ranges::transform(strays.orphans, std::back_inserter(results.orphans), displayPath);
    }
    say(counted(accepted.written.size(), "reference") + " written.");
    return deliver(results, output ? &*output : nullptr, request.isVerbose, &job.run);
}

} // namespace toon
