#include "cli/command_line.h"
#include "cli/commands.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/gpu_names.h"

#include <charconv>

namespace toon {
namespace {

/// "640x360", "2/3".
std::optional<std::pair<int, int>> parsePair(std::string_view text, std::string_view separators) {
    std::pair<int, int> pair;
    const char* end = text.data() + text.size();
    const char* middle = std::from_chars(text.data(), end, pair.first).ptr;
    if (middle == end || separators.find(*middle) == std::string_view::npos ||
        std::from_chars(middle + 1, end, pair.second).ptr != end || pair.first < 1 || pair.second < 1)
        return {};
    return pair;
}

/// An unset variable in a script gives an empty word, which must not pass for leaving the option out.
std::string refuseEmpty(const std::string& text) {
    return trim(text).empty() ? "the value is empty; is a variable unset?" : "";
}

void addSelection(CLI::App& command, Selection& request) {
    command
        .add_option(
            "SUITE", request.suite,
            "A suite file or its folder, or a built-in one: builtin, characters, quantizers, outlines, smooth-edges "
            "(default: suite.toml here, or the only one a folder down; outside git, else builtin)")
        ->envname("TOONBENCH_SUITE")
        ->check(refuseEmpty);
    command.add_option("--filter", request.filters, "Only the cases whose id matches; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    const auto readSize = [&request](const std::string& text) {
        const auto size = parsePair(text, "xX");
        if (!size || std::max(size->first, size->second) > limits::imageSide)
            throw CLI::ValidationError("--size",
                                       fmt::format("takes WIDTHxHEIGHT, each from 1 to {}", limits::imageSide));
        request.size = {size->first, size->second};
    };
    command.add_option_function<std::string>("--size", readSize, "Draw every case at this size")->type_name("WxH");
}

void addShard(CLI::App& command, Selection& request) {
    const auto readShard = [&request](const std::string& text) {
        const auto shard = parsePair(text, "/");
        if (!shard || shard->first > shard->second)
            throw CLI::ValidationError("--shard", "takes I/N, with I from 1 to N");
        request.shard = {shard->first, shard->second};
    };
    command.add_option_function<std::string>("--shard", readShard, "Only part I of N; `report` joins the parts")
        ->type_name("I/N");
}

void addApi(CLI::App& command, GlslTarget& request) {
    command
        .add_option_function<std::string>(
            "--api", [&request](const std::string& name) { request.api = name == "gles" ? Api::Gles : Api::Gl; },
            "OpenGL 3.3 core (default) or OpenGL ES 3.0")
        ->check(CLI::IsMember({"gl", "gles"}));
    command.add_flag("--mediump", request.forceMediump, "With --api gles, lower every fragment shader to mediump");
}

void addTimeout(CLI::App& command, std::optional<double>& timeout) {
    command.add_option("--timeout", timeout, "Give up on a case after this long (default 60)")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e6));
}

void addDevice(CLI::App& command, DeviceFlags& request) {
    addApi(command, request.glsl);
    command.get_option("--api")->each([&request](const std::string&) { request.namesApi = true; });
    command.add_option("--device", request.device,
                       "A number or a part of a name from `toonbench devices`; chromium or firefox, headless; or "
                       "browser, for whatever opens a link");
    command
        .add_option("--listen", request.listen, "Where --device browser waits (default: loopback; 0.0.0.0 for Wi-Fi)")
        ->type_name("ADDRESS")
        ->check(refuseEmpty);
    addTimeout(command, request.timeout);
}

CLI::Option* addOut(CLI::App& command, std::string& out,
                    const std::string& help = "The output folder (default reports/latest)") {
    return command.add_option("--out", out, help)->type_name("DIR")->check(refuseEmpty);
}

template <typename Request, typename... Help>
void addReport(CLI::App& command, Request& request, Help... help) {
    addOut(command, request.out, help...);
    command.add_flag("--verbose", request.isVerbose, "Print every table and every case");
}

void addDrawing(CLI::App& command, Selection& selection, DeviceFlags& device) {
    addSelection(command, selection);
    addShard(command, selection);
    addDevice(command, device);
}

void addChecking(CLI::App& command, CheckFlags& request) {
    addToleranceOptions(command, request.tolerance);
    command.add_option("--jobs", request.jobs, "Worker processes for rendering (default: by cores)")
        ->check(CLI::Range(1, 256));
    command.add_flag("--strict", request.isStrict,
                     "Fail a case whose shaders do something undefined that is not waived");
    command.add_flag("--all-images", request.allImages, "Also keep the pictures of cases that pass with differences");
}

void addVerdicts(CLI::App& command, VerdictFlags& request) {
    command
        .add_option("--threshold", request.thresholdPercent,
                    "A slowdown of this much passes, and one of 2.5 times as much fails (default 2)")
        ->type_name("PERCENT")
        ->transform([](const std::string& text) { return text.substr(0, text.find('%')); })
        ->check(CLI::Range(0.0, 1000.0));
    command.add_flag("--allow-undecided", request.allowUndecided, "Exit with 0, not 3, when some case has no verdict");
}

void addGate(CLI::App& command, GateFlags& request, const std::string& against) {
    command.add_option("--against", request.against, against)->check(refuseEmpty);
    addVerdicts(command, request);
    command
        .add_option("--allow-slower", request.allowSlower, "Accept a slowdown of the cases that match; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
}

void addTiming(CLI::App& command, TimingFlags& request) {
    command.add_option("--budget", request.budget, "The most time for all timing, which is kept or refused")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e6));
    command.add_option("--seed", request.seed, "Seeds the order of the rounds (default 1)");
}

void addBench(CLI::App& command, BenchRequest& request) {
    addDrawing(command, request.selection, request.device);
    addReport(command, request);
    addTiming(command, request.timing);
    addGate(command, request.gate, "Gate on another suite, a git revision, or a stored results.json");
}

class Commands {
public:
    Commands(CLI::App& app, int& status) : app(app), status(status) {}

    /// Returns the command, and the request that its options are to fill in.
    template <typename Request>
    std::pair<CLI::App&, Request&> add(const char* name, ExitStatus (*action)(const Request&), const char* summary,
                                       const std::string& examples) {
        const auto request = std::make_shared<Request>();
        CLI::App* command = app.add_subcommand(name, summary)->footer("Examples:\n" + examples);
        command->callback([&status = status, request, action] { status = action(*request); });
        return {*command, *request};
    }

    CLI::App& app;
    int& status;
};

void addMeasuringCommands(Commands& commands) {
    auto [run, running] = commands.add("run", commandRun, "Check, then time, into one report",
                                       "  toonbench run\n  toonbench run my/suite.toml --against main");
    addBench(run, running);
    addChecking(run, running.check);

    auto [check, checking] =
        commands.add("check", commandCheck, "Render each case and compare it with its reference",
                     "  toonbench check --filter 'floor*/sphere'\n  toonbench check --api gles --mediump");
    addDrawing(check, checking.selection, checking.device);
    addReport(check, checking);
    addChecking(check, checking.check);

    auto [accept, accepting] = commands.add(
        "accept", commandAccept, "Write the references that are missing or failing",
        "  toonbench accept --filter 'mine/*'\n  toonbench accept --from ci-artifact\n  toonbench accept --prune");
    addDrawing(accept, accepting.selection, accepting.device);
    addReport(accept, accepting, "Also write a report here");
    addChecking(accept, accepting.check);
    accept.add_option("--from", accepting.from, "Take the pictures of a finished run, instead of rendering")
        ->type_name("DIR")
        ->check(refuseEmpty)
        ->excludes("--out");
    accept.add_flag("--prune", accepting.prune, "Remove the suite's own references that no case wants any more");
    accept.add_flag("--for-device", accepting.forDevice, "Write references for this device alone");

    auto [bench, benching] =
        commands.add("bench", commandBench, "Time each pass, and rank the variants or gate on another version",
                     "  toonbench bench quantizers\n  toonbench bench --against HEAD --allow-slower 'hero/*'");
    addBench(bench, benching);

    auto [history, tracing] = commands.add(
        "history", commandHistory, "Chart the cost over commits, and name those at which it stepped",
        "  toonbench history --range v1.0..HEAD\n  toonbench history shaders --range HEAD~30.. --filter hero");
    addSelection(history, tracing.selection);
    history.add_option("--range", tracing.range, "The commits after A, up to B")->type_name("A..B")->required();
    addDevice(history, tracing.device);
    addReport(history, tracing);
    addTiming(history, tracing.timing);
    addVerdicts(history, tracing.verdict);
}

void addCostCommands(Commands& commands) {
    auto [cost, request] = commands.add(
        "cost", commandCost, "Compile each pass for real GPUs, and report or gate what it costs; needs no GPU",
        "  toonbench cost quantizers\n  toonbench cost --gpu mali-g52 --gpu adreno-660 --against main");
    addSelection(cost, request.selection);
    addShard(cost, request.selection);
    cost.add_option(
            "--gpu", request.gpus,
            fmt::format("One of {}; may be repeated (default: the suite's `gpus`, or else all that are installed)",
                        fmt::join(gpuNames, ", ")))
        ->type_name("NAME")
        ->allow_extra_args(false);
    cost.add_option_function<std::string>(
            "--api", [&api = request.api](const std::string& name) { api = name == "gles" ? Api::Gles : Api::Gl; },
            "Only this one (default: gles, and gl for a shader that it refuses)")
        ->check(CLI::IsMember({"gl", "gles"}));
    cost.add_flag("--mediump", request.isMediump, "Lower every fragment shader to mediump");
    addTimeout(cost, request.timeout);
    addReport(cost, request);
    addGate(cost, request.gate, "Gate on another suite, a git revision, or a stored results.json");
    cost.get_option("--threshold")->description("A cost that grows by more than this fails (default 2)");

    auto [fetch, mirror] = commands.add("fetch-compilers", commandFetchCompilers,
                                        "Fetch the GPUs' compilers from Debian into your cache; installs nothing",
                                        "  toonbench fetch-compilers");
    fetch.add_option("--mirror", mirror, "Debian's archive (default: from this machine's apt sources)")
        ->type_name("URL")
        ->check(refuseEmpty);
}

void addOtherCommands(Commands& commands) {
    addDiffCommand(commands.app, commands.status);

    auto [report, reporting] =
        commands.add("report", commandReport, "Merge shards, set devices side by side, or compare stored times",
                     "  toonbench report shard-*/results.json --out merged\n"
                     "  toonbench report today --against last-week --out change");
    report.add_option("RESULTS", reporting.results, "results.json files, or their folders")->required();
    addReport(report, reporting);
    addGate(report, reporting.gate, "Gate on the times of this earlier run");

    auto [exporter, exporting] =
        commands.add("export", commandExport, "Write each pass's final GLSL, as the driver gets it",
                     "  toonbench export --out glsl\n  toonbench export --api gles --filter hero --out glsl");
    addSelection(exporter, exporting.selection);
    addApi(exporter, exporting.glsl);
    addOut(exporter, exporting.out, "Gets VARIANT/PASS.vert and .frag")->required();

    auto [list, listing] =
        commands.add("list", commandList, "Print the case ids, or the names in a model",
                     "  toonbench list --filter '*/teapot'\n  toonbench list --shard 2/3\n  toonbench list hero.glb");
    addSelection(list, listing.selection);
    addShard(list, listing.selection);
    list.add_flag("--contents", listing.showsContents, "Each mesh's nodes, materials, clips, morphs and expressions");

    auto [view, viewing] =
        commands.add("view", commandView, "Open a live window that reloads shaders as they are saved",
                     "  toonbench view\n  toonbench view my/suite.toml --filter 'mine/*'");
    addSelection(view, viewing.selection);
    addApi(view, viewing.glsl);

    auto [devices, flags] = commands.add("devices", commandDevices, "List the devices, and test the timer of each",
                                         "  toonbench devices --api gles");
    addDevice(devices, flags);

    auto [init, starting] =
        commands.add("init", commandInit, "Write a starter suite, or one for a file of yours",
                     "  toonbench init shader-tests\n  toonbench init shader-tests --from src/Toon.ts");
    init.add_option("DIR", starting.folder, "The folder to write it to")->required();
    auto* from =
        init.add_option("--from", starting.from, "A shader, a script or page with shaders, a Cocos effect, or a model")
            ->type_name("FILE")
            ->check(refuseEmpty);
    init.add_option("--include", starting.include, "The three package or Cocos's chunks, where they are not found")
        ->type_name("DIR")
        ->check(CLI::ExistingDirectory)
        ->allow_extra_args(false)
        ->needs(from);
}

} // namespace
} // namespace toon

int main(int argc, char** argv) try {
    CLI::App app("Benchmarks toon shaders, and catches changes in their pictures and their speed.", "toonbench");
    app.set_version_flag("--version", "toonbench " TOONBENCH_VERSION);
    app.require_subcommand(0, 1);
    int status = toon::exitClean;
    toon::Commands commands(app, status);
    toon::addMeasuringCommands(commands);
    toon::addCostCommands(commands);
    toon::addOtherCommands(commands);
    app.footer("Exit status: 0 nothing regressed; 1 a case failed, lacks a reference, hit an error or got slower;\n"
               "2 the command could not run, or no case did; 3 nothing failed, but the gate could not decide.\n"
               "`toonbench COMMAND --help` has options and examples.");
    app.callback([&] {
        if (app.get_subcommands().empty())
            throw toon::Error(app.help());
    });
    return toon::runCommandLine(app, argc, argv, status);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return toon::exitCannotRun;
}
