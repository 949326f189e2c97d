#include "device/compiler/compiler.h"

#include "base/text.h"
#include "device/compiler/trees.h"
#include "shader/functions.h"
#include "shader/preprocess.h"

#include <algorithm>

namespace toon::compiler {
namespace {

constexpr std::string_view lastLine = "\ndone\n";

/// The rest of each line that starts with the word.
std::vector<std::string> linesOf(std::string_view answer, std::string_view word) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(answer, '\n')) {
        if (line.starts_with(word) && line.substr(word.size()).starts_with(' '))
            lines.emplace_back(line.substr(word.size() + 1));
    }
    return lines;
}

bool reachesALoop(const Source& source) {
    Source code = preprocess(source)->code;
    dropUncalledFunctions(code);
    return std::ranges::any_of(code, [](const Line& line) {
        return std::ranges::any_of(tokenize(line.text),
                                   [](std::string_view token) { return token == "for" || token == "while"; });
    });
}

void throwIfRefused(std::vector<std::string> refusal, const plan::Program& program) {
    if (refusal.empty())
        return;
    const std::string what = refusal.front();
    if (what == "targets")
        throw Unsupported(program.place, "this GPU cannot draw into the pass's targets");
    if (!program.doubts.empty())
        throw Refused(program.doubts);
    refusal.erase(refusal.begin());
    std::erase_if(refusal, [](const std::string& line) { return contains(line, "No code generated"); });
    Source source = what == "vertex" ? program.vertex : program.fragment;
    if (what == "program")
        append(source, program.vertex);
    throw Refused(locateErrors(join(refusal, "\n"), source, program.place));
}

} // namespace

std::string requestFor(const plan::FramePlan& plan, const plan::Pass& pass, const plan::Draw& draw) {
    const std::string vertex = flatten(draw.program->vertex);
    const std::string fragment = flatten(draw.program->fragment);
    const auto formatOf = [&](std::size_t target) { return int(plan.targets[target].format); };
    std::vector<int> numbers{
        int(vertex.starts_with("#version 300 es")),
        plan.targets[pass.colours.empty() ? pass.depth.value_or(0) : pass.colours.front().target].samples,
        pass.depth ? formatOf(*pass.depth) : 0, int(pass.colours.size())};
    for (const plan::Output& output : pass.colours)
        numbers.push_back(formatOf(output.target));
    const auto [colour, alpha] = draw.state.blend.value_or(Blend());
    const auto [red, green, blue, opacity] = draw.state.colourMask;
    numbers.insert(numbers.end(),
                   {int(draw.state.blend.has_value()), int(colour.source), int(colour.destination), int(alpha.source),
                    int(alpha.destination), int(colour.operation), int(alpha.operation),
                    int(red) | int(green) << 1 | int(blue) << 2 | int(opacity) << 3});
    std::vector<std::string> sampled;
    for (const auto& [name, value] : draw.own) {
        if (value.target)
            sampled.push_back(fmt::format("{} {} ", name, formatOf(*value.target)));
    }
    return fmt::format("{} {} {}\n{} {}\n{}{}", fmt::join(numbers, " "), sampled.size(), join(sampled, ""),
                       vertex.size(), fragment.size(), vertex, fragment);
}

std::string Compiler::answerTo(const std::string& request, const std::string& compiler,
                               const std::function<void(const std::string&)>& vet) {
    static const std::string probes = probeVersion();
    const fs::path file =
        cacheFolder() / "costs" / route.gpu->name / Hasher().add(probes, compiler, request).digest().hex();
    if (isFile(file)) {
        if (std::string answer = readFile(file, SIZE_MAX); answer.ends_with(lastLine))
            return answer;
    }
    std::string answer;
    try {
        if (!probe)
            probe.emplace(route.command, route.environment, Process::Input::Questions);
        answer = probe->ask(request, lastLine, timeoutSeconds);
    } catch (const Error& error) {
        probe.reset();
        throw Error({}, "the compiler {}", error.what());
    }
    vet(answer);
    try {
        writeFileAtomically(file, answer);
    } catch (const std::runtime_error&) {
        // A cache that cannot be written costs only time.
    }
    return answer;
}

ProgramCost Compiler::compile(const std::string& request, const plan::Program& program) {
    const std::string answer = answerTo(request, route.version, [](const std::string&) {});
    throwIfRefused(linesOf(answer, "refused"), program);
    const auto read = [&, said = linesOf(answer, "said")](Stage stage, const Source& source) {
        StageCost cost = readFigures(route.gpu->backend, stage, said);
        cost.mayLoop = !cost.loops && reachesALoop(source);
        return cost;
    };
    return {read(Stage::Vertex, program.vertex), read(Stage::Fragment, program.fragment)};
}

std::string Compiler::greet() {
    const plan::Program program{
        generatedSource("#version 300 es\nin vec4 position;\nvoid main() { gl_Position = position; }", {}),
        generatedSource(
            "#version 300 es\nprecision highp float;\nout vec4 colour;\nvoid main() { colour = sin(gl_FragCoord); }",
            {})};
    const std::string request =
        requestFor({.targets = {{}}}, {.colours = {{0}}}, {.program = std::make_shared<plan::Program>(program)});
    const auto versionIn = [](const std::string& answer) { return join(linesOf(answer, "renderer"), ""); };
    return versionIn(answerTo(request, route.stamp + route.environment.back(), [&](const std::string& answer) {
        if (!contains(replaceAll(lowercase(versionIn(answer)), "gfx1100", "navi31"), route.gpu->mark))
            throw Error({}, "the driver that answered is {}", versionIn(answer));
        throwIfRefused(linesOf(answer, "refused"), program);
        readFigures(route.gpu->backend, Stage::Fragment, linesOf(answer, "said"));
    }));
}

Route openRoute(const Gpu& gpu, const fs::path& probes) {
    constexpr double patienceSeconds = 60;
    std::string fault = "it is not installed";
    for (Route& route : routesTo(gpu, probes)) {
        try {
            route.version = Compiler(route, patienceSeconds).greet();
            return route;
        } catch (const Error& error) {
            fault = error.what();
        }
    }
    throw Error(fault);
}

} // namespace toon::compiler
