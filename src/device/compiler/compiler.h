#pragma once

#include "base/process.h"
#include "device/compiler/figures.h"
#include "device/compiler/routes.h"
#include "plan/frame_plan.h"

namespace toon::compiler {

/// The program is not valid for this compiler.
class Refused : public Error {
public:
    using Error::Error;
};

struct ProgramCost {
    StageCost vertex;
    StageCost fragment;
};

/// A draw with all the state that can change its code, as a probe reads it. probes/gles.c gives the form.
std::string requestFor(const plan::FramePlan& plan, const plan::Pass& pass, const plan::Draw& draw);

/// A device that draws nothing, and says what a draw costs. It runs in a process of its own, which is started when
/// the user's cache lacks an answer, and again after a crash.
class Compiler {
public:
    Compiler(Route route, double timeoutSeconds) : route(std::move(route)), timeoutSeconds(timeoutSeconds) {}

    /// Throws Refused; Unsupported for targets that the GPU lacks; and Error for a crash or an unreadable answer.
    ProgramCost compile(const std::string& request, const plan::Program& program);

    /// Compiles a small program, and returns what the driver calls itself. Throws if that is not the route's GPU.
    std::string greet();

private:
    /// From the cache, or else from the probe. A new answer is not kept if `vet` throws.
    std::string answerTo(const std::string& request, const std::string& compiler,
                         const std::function<void(const std::string&)>& vet);

    Route route;
    double timeoutSeconds;
    std::optional<Process> probe;
};

/// The first route that answers. Throws why there is none.
Route openRoute(const Gpu& gpu, const fs::path& probes);

} // namespace toon::compiler
