#include "base/text.h"
#include "cli/job.h"
#include "plan/models.h"
#include "report/wording.h"
#include "scene/import.h"

#include <set>

namespace toon {
namespace {

void printContents(const MeshSpec& mesh) {
    Contents contents = contentsOf(plan::loadModel(mesh));
    for (std::size_t i = 0; i < contents.clips.size(); ++i)
        contents.clips[i] += fmt::format(" ({:.3g} s)", contents.clipSeconds[i]);
    fmt::print("{}\n", printable(mesh.file.empty() ? mesh.standard : displayPath(mesh.file)));
    for (const auto& [kind, names] : {std::pair("nodes", contents.nodes),
                                      {"materials", contents.materials},
                                      {"clips", contents.clips},
                                      {"morphs", contents.morphs},
                                      {"expressions", contents.expressions},
                                      {"attributes", contents.channels}}) {
        if (!names.empty())
            fmt::print("  {}: {}\n", kind, printable(join(names, ", ")));
    }
}

} // namespace

ExitStatus commandList(const ListRequest& request) {
    if (const fs::path file = request.selection.suite; isModelFile(file)) {
        requireExists(file, {});
        printContents({.file = file});
        return exitClean;
    }
    const Job job(request.selection);
    std::set<std::pair<std::string, fs::path>> seen;
    for (const Case& each : job.cases) {
        if (!request.showsContents)
            fmt::print("{}\n", each.id);
        else if (seen.emplace(each.mesh->standard, each.mesh->file).second)
            printContents(*each.mesh);
    }
    return exitClean;
}

} // namespace toon
