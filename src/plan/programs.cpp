#include "plan/programs.h"

#include "base/file_access.h"
#include "scene/mesh.h"
#include "shader/engine_uniforms.h"
#include "shader/functions.h"
#include "shader/preprocess.h"

namespace toon::plan {
namespace {

/// By the suite, by its name, or else by its explicit location.
InputSpec sourceOf(const std::string& name, const Declaration& declaration, const toon::Pass& pass,
                   const PassSpec& spec) {
    constexpr std::array byLocation{"position", "normal", "uv", "color", "tangent", "weldedNormal"};
    const auto names = inputsOf(pass);
    const auto given = spec.inputs.find(name);
    InputSpec source = given == spec.inputs.end() ? InputSpec{.place = declaration.place} : given->second;
    if (const auto known = names.find(given == spec.inputs.end() ? name : source.channel); known != names.end())
        source.channel = known->second;
    else if (given == spec.inputs.end() && declaration.location && *declaration.location < byLocation.size())
        source.channel = byLocation[*declaration.location];
    return source;
}

Stages stagesOf(toon::Pass pass, const PassSpec& spec) {
    const auto vertex = preprocess(pass.vertex);
    const auto fragment = preprocess(pass.fragment);
    Stages stages{.program = programOf(std::move(pass.vertex), std::move(pass.fragment), pass.place),
                  .words = vertex->words,
                  .mayDiscard = fragment->words.contains("discard")};
    stages.words.merge(WordCounts(fragment->words));
    Declarations declared = vertex->declared("in");
    declared.merge(vertex->declared("attribute"));
    for (const auto& [name, declaration] : declared) {
        const std::string& channel = (stages.inputs[name] = sourceOf(name, declaration, pass, spec)).channel;
        if (channel != weightsChannel && channel != "instanceMatrix")
            continue;
        Source reached = vertex->code;
        dropUncalledFunctions(reached);
        (channel == weightsChannel ? stages.bends : stages.places) = countWords(reached)[name] > 1;
    }
    stages.pass = std::move(pass);
    return stages;
}

} // namespace

std::shared_ptr<const Program> programOf(Source vertex, Source fragment, const Place& place) {
    const std::array stages{preprocess(fragment), preprocess(vertex)};
    Program program{.place = place,
                    .text = Hasher().add(flatten(vertex), flatten(fragment)).digest(),
                    .tokens = Hasher().add(stages[0]->digest, stages[1]->digest).digest(),
                    .declarations = stages[1]->declared("in")};
    for (const auto& stage : stages) {
        program.declarations.merge(Declarations(stage->uniforms));
        for (const auto& [word, count] : stage->words) {
            if (count > 1)
                program.used.insert(word);
        }
        program.doubts.insert(program.doubts.end(), stage->errors.begin(), stage->errors.end());
    }
    program.vertex = std::move(vertex);
    program.fragment = std::move(fragment);
    return std::make_shared<const Program>(std::move(program));
}

std::shared_ptr<const Shaders> Programs::get(const std::shared_ptr<const void>& origin, const PassSpec& spec,
                                             const Traits& traits) {
    auto shaders = cache.get({origin, digestOf(spec, traits)}, [&] {
        const FileLog log;
        Translated translated = translate(spec, traits, target);
        Shaders made{{},
                     std::move(translated.settable),
                     std::move(translated.mentioned),
                     std::move(translated.warnings),
                     log.files};
        for (toon::Pass& pass : translated.passes)
            made.passes.push_back(stagesOf(std::move(pass), spec));
        return made;
    });
    FileLog::note(shaders->files);
    return shaders;
}

} // namespace toon::plan
