#include "base/embedded.h"
#include "cli/commands.h"
#include "suite/draft/draft.h"

namespace toon {

ExitStatus commandInit(const InitRequest& request) {
    const fs::path folder = request.folder;
    std::map<std::string, std::string> files{
        {"suite.schema.json", std::string(embeddedFile("suite/suite.schema.json"))}};
    if (request.from.empty()) {
        for (const std::string name : {"suite.toml", "toon.frag", "ramp.frag"})
            files[name] = embeddedFile("cli/starter/" + name);
    } else {
        files["suite.toml"] = draftSuite(request.from, folder, {request.include.begin(), request.include.end()});
    }
    for (auto each = files.rbegin(); each != files.rend(); ++each) {
        if (isTaken(folder / each->first))
            throw Error({folder / each->first}, "this file exists already; init writes nothing over it");
    }
    for (const auto& [name, text] : files)
        writeFileAtomically(folder / name, text);
    fmt::print("Wrote a suite to {}. In that folder:\n"
               "  toonbench view      look at it\n"
               "  toonbench accept    make its pictures the references\n"
               "  toonbench run       check and time it after each change\n",
               displayPath(folder));
    return exitClean;
}

} // namespace toon
