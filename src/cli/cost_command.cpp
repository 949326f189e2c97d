// cost and fetch-compilers.
#include "base/signals.h"
#include "cli/delivery.h"
#include "cli/other_side.h"
#include "device/compiler/trees.h"
#include "shader/gpu_names.h"

namespace toon {

ExitStatus commandCost(const CostRequest& request) {
    deferInterrupts();
    Job job(request.selection,
            {.glsl = {request.api.value_or(Api::Gles), request.isMediump}, .timeout = request.timeout});
    Compilers compilers(request.gpus.empty() ? job.suite.gpus.value_or(request.gpus) : request.gpus, programFolder());
    if (compilers.isEmpty())
        throw Error({}, "this machine has no GPU's compiler. Run `{}` to get them", compiler::fetchCommand);
    if (request.api || request.isMediump)
        compilers.apis = {job.run.glsl.api};
    OtherSide other(job, request.gate);
    const OutputFolder output(request.out);

    Results results = job.plan();
    // What has no plan for OpenGL ES may have one for the desktop, and compiling finds that out.
    std::ranges::transform(job.cases, results.cases.begin(), resultFor);
    compilers.measure(job.cases, job.suite.study, job.run, results);
    other.plan(results);
    job.label(results, "cost");
    other.gateCosts(results, compilers);
    other.label(results);
    return deliver(results, &output, request.isVerbose);
}

ExitStatus commandFetchCompilers(const std::string& mirror) {
    deferInterrupts();
    compiler::fetchTrees(mirror, [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
    Results found;
    Compilers({gpuNames.begin(), gpuNames.end()}, programFolder()).describe(found);
    for (const CompilerInfo& each : found.compilers)
        fmt::print("{:<15} {}\n", each.gpu, each.version);
    fmt::print("The compilers are in {}; remove that folder to be rid of them.\n",
               compiler::treeFolder("").parent_path().native());
    return exitClean;
}

} // namespace toon
