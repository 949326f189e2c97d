// The `toonbench` program. Loading the mesh and window libraries takes longer than comparing two images, so this
// small program does `diff` itself and hands every other command to `toonbench-render`.
#include "base/files.h"
#include "base/process.h"
#include "cli/command_line.h"

#include <unistd.h>

#include <cstring>

int main(int argc, char** argv) try {
    if (argc < 2 || std::string_view(argv[1]) != "diff") {
        const toon::fs::path full = toon::programFolder() / "toonbench-render";
        execv(full.c_str(), argv);
        throw toon::Error({full}, "cannot run this part of toonbench: {}", std::strerror(errno));
    }
    CLI::App app("", "toonbench");
    int status = 0;
    toon::addDiffCommand(app, status);
    return toon::runCommandLine(app, argc, argv, status);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return toon::exitCannotRun;
}
