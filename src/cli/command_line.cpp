#include "cli/command_line.h"

#include "base/signals.h"
#include "cli/diff.h"

#include <cstring>

namespace toon {

int runCommandLine(CLI::App& app, int argc, char** argv, const int& status) {
    try {
        int outcome = exitClean;
        try {
            app.parse(argc, argv);
            outcome = status;
        } catch (const CLI::ParseError& error) {
            outcome = app.exit(error) == 0 ? exitClean : exitCannotRun;
        }
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw Error({}, "cannot write to standard output: {}", std::strerror(errno));
        return outcome;
    } catch (const Interrupted&) {
        std::fputs("\ninterrupted\n", stderr);
        return exitInterrupted;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return exitCannotRun;
    }
}

void addToleranceOptions(CLI::App& command, Tolerance& tolerance) {
    auto* channel = command
                        .add_option("--channel", tolerance.channel,
                                    "Channel difference that counts as rounding, out of 255 (default 2)")
                        ->check(CLI::Range(0, 255));
    auto* shift = command.add_option("--shift", tolerance.shift, "How far an edge may move, in pixels (default 0.7)")
                      ->check(CLI::Range(0.0, 16.0));
    auto* pixels = command.add_option("--pixels", tolerance.pixels, "Instead, allow this many pixels past --channel")
                       ->check(CLI::Range(0, INT32_MAX))
                       ->excludes(shift);
    command
        .add_flag_callback(
            "--exact", [&tolerance] { tolerance.mode = Tolerance::Mode::Exact; }, "Allow no difference at all")
        ->excludes(channel, shift, pixels);
    for (const char* name : {"--channel", "--shift", "--pixels", "--exact"})
        command.get_option(name)->group("Tolerance");
}

void addDiffCommand(CLI::App& app, int& status) {
    auto request = std::make_shared<DiffRequest>();
    CLI::App* command = app.add_subcommand("diff", "Compare two images, or two folders of images; needs no GPU");
    command->add_option("A", request->before, "The earlier image or folder")->required();
    command->add_option("B", request->after, "The later one")->required();
    command->add_option("--out", request->out, "Write the difference map to this PNG file, or the maps to this folder");
    addToleranceOptions(*command, request->tolerance);
    command->footer("Examples:\n  toonbench diff old.png new.png --out difference.png\n"
                    "  toonbench diff references screenshots --out maps --exact");
    command->callback([request, &status] { status = runDiff(*request); });
}

} // namespace toon
