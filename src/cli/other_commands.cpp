// history, report, export, devices and view.
#include "base/signals.h"
#include "base/text.h"
#include "cli/delivery.h"
#include "cli/job.h"
#include "measure/devices.h"
#include "measure/export.h"
#include "measure/history.h"
#include "report/wording.h"
#include "results/gating.h"
#include "results/json.h"
#include "view/viewer.h"

namespace toon {

ExitStatus commandHistory(const HistoryRequest& request) {
    deferInterrupts();
    const FoundSuite suite = findSuite(request.selection.suite);
    requireExists(suite.file, {});
    ProgressLine progress;
    const RunOptions run = runOptionsOf(request.device, progress);
    const OutputFolder output(request.out);
    Results results = traceHistory(fs::absolute(suite.file).lexically_normal(),
                                   {request.range, request.selection.filters, request.selection.size,
                                    request.verdict.thresholdPercent / 100, programFolder()},
                                   run, timingOptionsOf(request.timing, run));
    stamp(results, "history", suite.name, run);
    results.identity->commit = results.range->to;
    results.allowsUndecided = request.verdict.allowUndecided;
    progress.clear();
    return deliver(results, &output, request.isVerbose, &run);
}

ExitStatus commandReport(const ReportRequest& request) {
    deferInterrupts();
    std::vector<StoredResults> parts;
    for (const std::string& path : request.results) {
        parts.push_back({resultsFile(path), loadResults(path)});
        locatePictures(parts.back().results, parts.back().file.parent_path());
    }
    Results results = mergeResults(std::move(parts));
    const GateFlags& flags = request.gate;
    const GateOptions gate{flags.thresholdPercent / 100, flags.allowSlower};
    if (!flags.against.empty()) {
        const StoredResults earlier{resultsFile(flags.against), loadResults(flags.against)};
        gateOnStored(results, earlier, gate);
        for (Results* run : allDevices(results))
            gateOnStoredCosts(*run, earlier, gate);
    }
    for (Results* run : allDevices(results)) {
        run->allowsUndecided = flags.allowUndecided || (run->allowsUndecided && flags.against.empty());
        for (CaseResult& result : run->cases) {
            if (result.against && gate.allows(result))
                result.against->isAllowed = true;
            allowCosts(result, gate);
        }
    }
    const OutputFolder output(request.out);
    gatherPictures(results, output.draft());
    return deliver(results, &output, request.isVerbose);
}

ExitStatus commandExport(const ExportRequest& request) {
    deferInterrupts();
    const Job job(request.selection, {.glsl = request.glsl});
    const Exported exported = exportShaders(job.cases, job.run, request.out);
    if (!exported.errors.empty())
        fmt::print(stderr, "{}\n", printable(toText(exported.errors)));
    fmt::print("Wrote {} of {} to {}\n", counted(exported.written.size(), "shader"), printable(job.found.name),
               displayPath(request.out));
    return exported.errors.empty() ? exitClean : exitRegressed;
}

ExitStatus commandDevices(const DeviceFlags& flags) {
    deferInterrupts();
    ProgressLine progress;
    const RunOptions run = runOptionsOf(flags, progress);
    const std::vector<DeviceReport> reports = surveyDevices(run);
    const DeviceInfo chosen = chosenDevice(run);
    progress.clear();
    for (const auto& [number, device, timer, fault] : reports) {
        if (!fault.empty()) {
            fmt::print("{}  {}: not available: {}\n", number, device.platform, fault);
            continue;
        }
        fmt::print("{}  {}: {}{}\n", number, device.platform, device.describe(),
                   device.platform == chosen.platform ? " [chosen]" : "");
        if (timer.trials.empty())
            continue;
        fmt::print("     {}\n     timer: {}{}\n", device.version, timer.method,
                   timer.isProven() ? "" : ", which failed its trial");
        for (const TimerTrial& trial : timer.trials)
            fmt::print("       {} {}: {}\n", trial.passed ? "passed" : "failed", trial.method, trial.detail);
    }
    if (run.browser) {
        run.browser->showResult("Its timer is the " + reports.front().timer.method + ".");
    } else {
        using enum browser::Choice::Kind;
        for (const auto& [name, kind] : {std::pair("chromium", Chromium), std::pair("firefox", Firefox)}) {
            if (const std::string program = browser::findProgram(kind); !program.empty())
                fmt::print("{}  {}, headless; `toonbench devices --device {}` tests it\n", name, program, name);
        }
        fmt::print("browser  whatever opens a link, such as a phone\n");
    }
    if (!chosen.standsInFor.empty())
        fmt::print("A GPU could not be opened ({}), so nothing is timed unless --device names the software renderer.\n",
                   chosen.standsInFor);
    return exitClean;
}

ExitStatus commandView(const ViewRequest& request) {
    const Job job(request.selection, {.glsl = request.glsl});
    runViewer({job.suite.file, request.selection.filters, request.selection.size, request.glsl});
    return exitClean;
}

} // namespace toon
