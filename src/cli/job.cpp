#include "cli/job.h"

#include "base/text.h"
#include "measure/devices.h"
#include "measure/worker.h"
#include "suite/selection.h"

#include <ctime>

namespace toon {
namespace {

std::string sizeOf(const Selection& selection) {
    return selection.size ? fmt::format("{}x{}", selection.size->x, selection.size->y) : "";
}

std::string optionsOf(const Tolerance& tolerance) {
    std::vector<std::string> options{tolerance.mode == Tolerance::Mode::Exact ? "--exact" : "",
                                     tolerance.channel ? fmt::format("--channel {}", *tolerance.channel) : "",
                                     tolerance.shift ? fmt::format("--shift {}", *tolerance.shift) : "",
                                     tolerance.pixels ? fmt::format("--pixels {}", *tolerance.pixels) : ""};
    std::erase(options, "");
    return join(options, " ");
}

/// The same picture needs the same options.
std::string acceptCommandOf(const std::string& suite, const Selection& selection, const DeviceFlags& device,
                            const std::string& tolerance) {
    std::vector<std::string> words{"toonbench accept",
                                   suite.empty() ? "" : shellWord(suite),
                                   selection.size ? "--size " + sizeOf(selection) : "",
                                   device.device.empty() ? "" : "--device " + shellWord(device.device),
                                   device.listen.empty() ? "" : "--listen " + shellWord(device.listen),
                                   device.glsl.api == Api::Gles ? "--api gles" : "",
                                   device.glsl.forceMediump ? "--mediump" : "",
                                   tolerance};
    std::erase(words, "");
    return join(words, " ");
}

RunOptions browserOptionsOf(const DeviceFlags& flags, ProgressLine& progress) {
    if (flags.namesApi && flags.glsl.api == Api::Gl)
        throw Error("--api gl does not go with a browser: WebGL 2 is OpenGL ES");
    RunOptions run{.glsl = {Api::Gles, flags.glsl.forceMediump}, .timeout = flags.timeout};
    run.browser = std::make_shared<browser::Session>(
        browser::SessionOptions{flags.device, flags.listen, run.timeoutSeconds(), programFolder()});
    run.openDevice = [session = run.browser](const DeviceUse&) { return session->open(excuse); };
    run.progress = [&progress, session = run.browser](const std::string& text) {
        progress.show(text);
        session->showProgress(text);
    };
    return run;
}

std::string nowInUtc() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&now));
    return text.data();
}

} // namespace

RunOptions runOptionsOf(const DeviceFlags& flags, ProgressLine& progress) {
    const std::optional<browser::Choice> choice = browser::parseChoice(flags.device);
    if (!flags.listen.empty() && !(choice && choice->kind == browser::Choice::Kind::Visitor))
        throw Error("--listen needs --device browser");
    if (choice)
        return browserOptionsOf(flags, progress);
    if (flags.glsl.forceMediump && flags.glsl.api != Api::Gles)
        throw Error("--mediump needs --api gles: desktop OpenGL ignores precision");
    return {flags.glsl, [flags](const DeviceUse& use) { return openDevice(flags.device, flags.glsl.api, use); },
            flags.timeout, [&progress](const std::string& text) { progress.show(text); }};
}

TimingOptions timingOptionsOf(const TimingFlags& flags, const RunOptions& run) {
    return {.budget = flags.budget,
            .seed = flags.seed,
            .openRig = [&run](const DeviceUse& use,
                              std::optional<double> deadline) { return workerRig(run, use, deadline); },
            .progress = run.progress};
}

void stamp(Results& results, const std::string& command, const std::string& suite, const RunOptions& run) {
    results.version = TOONBENCH_VERSION;
    results.command = command;
    results.suite = suite;
    results.date = nowInUtc();
    // An empty shard, a gate with nothing to draw, or a run whose every worker died, has not heard from the device.
    if (results.device.renderer.empty() && command != "cost" && results.cutShort.empty())
        results.device = chosenDevice(run);
    results.identity = {.api = std::string(apiNames[std::size_t(run.glsl.api)]),
                        .precision = run.glsl.forceMediump ? "mediump" : "highp"};
}

Job::Job(const Selection& selection, const DeviceFlags& device)
    : selection(selection), found(findSuite(selection.suite)), suite(loadSuite(found.file, selection.size)),
      filtered(filterCases(suite.cases, selection.filters)),
      split(selection.shard && !filtered.empty() ? shardCases(filtered, *selection.shard, suite.study.has_value())
                                                 : Split{filtered}),
      run(runOptionsOf(device, progress)), device(device) {
    const auto idle = std::ranges::find_if(
        selection.filters, [&](const std::string& glob) { return filterCases(filtered, {glob}).empty(); });
    if (idle == selection.filters.end())
        return;
    std::vector<std::string> names;
    for (const Case& each : suite.cases)
        names.insert(names.end(), {each.id, each.variant->name});
    const std::string hint = didYouMean(*idle, names);
    throw Error({suite.file}, "no case matches '{}'{}", *idle,
                hint.empty() ? "; `toonbench list` shows the ids" : hint);
}

Results Job::check(const CheckFlags& flags, const fs::path& folder, CheckOptions::Pictures pictures,
                   CheckOptions::Sanitizing sanitizing) {
    head.emplace(suite.file.parent_path());
    tolerance = optionsOf(flags.tolerance);
    Results results = checkCases(suite, cases, run,
                                 {flags.tolerance, folder, pictures, flags.jobs,
                                  flags.isStrict ? CheckOptions::Sanitizing::Strictly : sanitizing},
                                 survey);
    surveyCases(cases, run, survey);
    const std::string command = acceptCommandOf(found.argument, selection, device, tolerance);
    for (CaseResult& result : results.cases) {
        if (result.picture.canBeAccepted)
            result.acceptCommand = command + " --filter " + shellWord(result.id);
    }
    return results;
}

Results Job::plan() {
    head.emplace(suite.file.parent_path());
    surveyCases(cases, run, survey);
    Results results;
    for (const Case& each : cases) {
        const plan::Facts& facts = survey.at(each.id);
        results.cases.emplace_back(resultFor(each))
            .fail(facts.fingerprint ? Status::Pass : Status::Error, facts.errors);
    }
    return results;
}

void Job::label(Results& results, const std::string& command) {
    stamp(results, command, found.name, run);
    // Shards prove that they are parts of one run by the inputs of all of them.
    surveyCases(filtered, run, survey);
    for (CaseResult& result : results.cases) {
        if (const auto& fingerprint = survey.at(result.id).fingerprint)
            result.fingerprint = fingerprint->hex();
    }
    results.warnings = findWarnings(suite, filtered, run, survey);
    Identity& identity = *results.identity;
    identity.commit = head->get();
    identity.suite = suite.digest.hex();
    identity.cases = digestOf(filtered).hex();
    identity.inputs = digestOfInputs(filtered, survey).hex();
    identity.size = sizeOf(selection);
    identity.tolerance = tolerance;
    if (selection.shard)
        results.shard = {selection.shard->index, selection.shard->count, split.digest.hex()};
    progress.clear();
}

} // namespace toon
