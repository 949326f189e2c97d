#include "measure/cost.h"

#include "base/text.h"
#include "device/compiler/compiler.h"
#include "device/compiler/trees.h"
#include "measure/pool.h"
#include "measure/protocol.h"
#include "measure/worker.h"
#include "shader/gpu_names.h"

#include <deque>

namespace toon {

TOON_WIRE(StageCost, instructions, cycles, registers, spills, loops, occupancy, inverseThroughput, latency,
          cyclesByUnit, limitingUnit, mayLoop, line)
TOON_WIRE(GpuCost, vertex, fragment, mediump, api, program)
TOON_WIRE(PassCost, name, repeats, isFullscreen, readsTextures, byGpu)
TOON_WIRE(CaseCost, passes, failure)

namespace {

/// One program of a step, as compilers are asked for it.
struct Job {
    /// With no figures yet.
    PassCost pass;
    std::string request;
    std::shared_ptr<const plan::Program> program;
};

bool readsTextures(const plan::Draw& draw) {
    const auto isRead = [&](const plan::Values::value_type& entry) {
        return entry.second.isSampled() && entry.second.numbers.empty() &&
               draw.program->used.contains(rootName(entry.first));
    };
    return std::ranges::any_of(draw.own, isRead) || (draw.shared && std::ranges::any_of(*draw.shared, isRead));
}

/// A step's first program goes by the step's name, and each further one by its material too.
std::vector<Job> jobsOf(const plan::FramePlan& plan) {
    std::vector<Job> jobs;
    std::set<std::size_t> steps;
    std::map<std::string, int> names;
    for (const plan::Pass& pass : plan.passes) {
        if (!steps.insert(pass.step).second)
            continue;
        std::set<std::string> requests;
        for (const plan::Draw& draw : pass.draws) {
            const std::string request = compiler::requestFor(plan, pass, draw);
            if (!requests
                     .insert(Hasher().add(draw.program->tokens, request.substr(0, request.find('\n'))).digest().hex())
                     .second)
                continue;
            std::string name = plan.stepNames[pass.step] + (requests.size() == 1 ? "" : " (" + draw.material + ")");
            if (const int count = ++names[name]; count > 1)
                name += fmt::format(" {}", count);
            jobs.push_back(
                {{name, int(std::ranges::count(plan.passes, pass.step, &plan::Pass::step)),
                  draw.geometry->indices.digest == plan::Models::fullscreen()->indices.digest, readsTextures(draw)},
                 request,
                 draw.program});
        }
    }
    return jobs;
}

/// Lives in a worker.
class CaseCompiler {
public:
    CaseCompiler(const std::vector<compiler::Route>& routes, std::vector<Api> apis, const RunOptions& run,
                 bool alsoMediump)
        : routes(routes), apis(std::move(apis)), isMediump(run.glsl.forceMediump),
          alsoMediump(alsoMediump && !isMediump) {
        for (const compiler::Route& route : routes)
            compilers.emplace_back(route, run.timeoutSeconds());
    }

    CaseCost compile(const Case& source) {
        plans.clear();
        CaseCost cost;
        // One fault in a shader draws the same words from most compilers.
        std::map<Diagnostic, std::vector<std::string>> faults;
        cost.failure = attempt([&] {
            const Planned& first = planned(source, usableApi(source), isMediump);
            for (std::size_t step = 0; step < first.jobs.size(); ++step) {
                PassCost& pass = cost.passes.emplace_back(first.jobs[step].pass);
                for (std::size_t gpu = 0; gpu < routes.size(); ++gpu) {
                    const std::string name(routes[gpu].gpu->name);
                    const Failure failure =
                        attempt([&] { pass.byGpu.emplace(name, compileStep(source, step, compilers[gpu])); });
                    for (const Diagnostic& error : failure.outcome == Status::Error ? failure.errors : Diagnostics())
                        faults[{error.place.file.empty() ? source.variant->place : error.place, error.text}].push_back(
                            name);
                }
                if (faults.empty() && pass.byGpu.empty())
                    throw Unsupported(source.variant->place,
                                      "none of these GPUs can draw into the targets of pass '{}'", pass.name);
            }
            if (faults.empty() && !first.fault.empty())
                throw Error(first.fault);
        });
        for (const auto& [fault, gpus] : faults) {
            cost.failure.outcome = Status::Error;
            cost.failure.errors.push_back({fault.place, fmt::format("{} (on {})", fault.text, join(gpus, ", "))});
        }
        return cost;
    }

private:
    struct Planned {
        std::vector<Job> jobs;
        Diagnostics fault;
    };

    const Planned& planned(const Case& source, Api api, bool lowers) {
        const std::pair key(api, lowers && api == Api::Gles);
        if (!plans.contains(key)) {
            const plan::FramePlan plan =
                planners.try_emplace(key, GlslTarget{api, key.second}).first->second.plan(source);
            plans[key] = {jobsOf(plan), plan.fault};
        }
        return plans[key];
    }

    /// The first for which the case has a plan at all.
    Api usableApi(const Case& source) {
        return attempt([&] { planned(source, apis.front(), isMediump); }) ? apis.back() : apis.front();
    }

    GpuCost compileJob(const Case& source, Api api, bool lowers, std::size_t index, compiler::Compiler& compiler) {
        const auto& [pass, request, program] = planned(source, api, lowers).jobs.at(index);
        beat();
        auto [vertex, fragment] = compiler.compile(request, *program);
        return {std::move(vertex),
                std::move(fragment),
                {},
                std::string(apiNames[std::size_t(api)]),
                Hasher().add(program->tokens, std::string_view(request).substr(0, request.find('\n'))).digest().hex()};
    }

    GpuCost compileStep(const Case& source, std::size_t step, compiler::Compiler& compiler) {
        const Api api = usableApi(source);
        try {
            GpuCost cost = compileJob(source, api, isMediump, step, compiler);
            if (alsoMediump && api == Api::Gles)
                cost.mediump = compileJob(source, api, true, step, compiler).fragment;
            return cost;
        } catch (const compiler::Refused&) {
            if (api == apis.back())
                throw;
            return compileJob(source, apis.back(), false, step, compiler);
        }
    }

    const std::vector<compiler::Route>& routes;
    std::vector<Api> apis;
    bool isMediump;
    bool alsoMediump;
    std::deque<compiler::Compiler> compilers;
    std::map<std::pair<Api, bool>, plan::Planner> planners;
    std::map<std::pair<Api, bool>, Planned> plans;
};

} // namespace

Compilers::Compilers(const std::vector<std::string>& gpus, const fs::path& probes, const RunOptions& run) {
    if (run.glsl.api == Api::Gl)
        apis.push_back(Api::Gl);
    std::set<std::string_view> asked;
    for (const std::string& name : gpus)
        asked.insert(compiler::gpuNamed(name).name);
    for (const std::string_view name : gpuNames) {
        if (!asked.empty() && !asked.contains(name))
            continue;
        try {
            routes.push_back(compiler::openRoute(compiler::gpuNamed(name), probes));
        } catch (const Error& error) {
            if (!asked.empty())
                throw Error({}, "there is no compiler for {}: {}. Run `{}` to get it", name, error.what(),
                            compiler::fetchCommand);
            missing.emplace_back(name);
        }
    }
}

std::vector<CaseCost> Compilers::compile(const std::vector<Case>& cases, const RunOptions& run,
                                         bool alsoMediump) const {
    std::vector<CaseCost> costs(cases.size());
    std::size_t finished = 0;
    // A compiler that hangs is given up by its worker, which then goes on to the next.
    Work work{routes.empty() ? 0 : cases.size(),
              std::clamp<std::size_t>(cases.size() / 2, 1, std::min<std::size_t>(usableCores(), 8)),
              run.timeoutSeconds() + 5};
    work.start = [&] {
        return [&, compiler = std::make_shared<CaseCompiler>(routes, apis, run, alsoMediump)](std::size_t job) {
            return pack(compiler->compile(cases[job]));
        };
    };
    work.done = [&](std::size_t job, const std::string& reply) {
        costs[job] = unpack<CaseCost>(reply);
        ++finished;
    };
    work.lost = [&](std::size_t job, const std::string& why) {
        costs[job].failure = {Status::Error, {{cases[job].variant->place, why}}};
    };
    work.tick = [&] {
        run.progress(
            fmt::format("compiling for {}: {} of {} cases", counted(routes.size(), "GPU"), finished, cases.size()));
    };
    runWork(work);
    return costs;
}

void Compilers::describe(Results& results) const {
    for (const compiler::Route& route : routes)
        results.compilers.push_back({std::string(route.gpu->name), std::string(route.gpu->compiler), route.version});
    results.missingGpus = missing;
}

void Compilers::measure(const std::vector<Case>& cases, const std::optional<Study>& study, const RunOptions& run,
                        Results& results) const {
    describe(results);
    std::vector<CaseCost> costs = compile(cases, run, study.has_value());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        CaseResult& result = results.cases[i];
        result.costs = std::move(costs[i].passes);
        // An error that drawing has reported needs no echo, and a case that was drawn is not skipped.
        const bool isNews = costs[i].failure.outcome == Status::Error || !results.hasDevice();
        if (costs[i].failure && result.outcome != Status::Error && isNews)
            result.fail(costs[i].failure.outcome, costs[i].failure.errors);
    }
    if (study && !results.study)
        results.study = {study->title, study->baseline};
}

} // namespace toon
