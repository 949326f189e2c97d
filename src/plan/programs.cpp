#include "plan/programs.h"

#include "base/file_access.h"
#include "shader/preprocess.h"

namespace toon::plan {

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

Shaders shadersOf(const std::vector<PassSpec>& specs, const GlslTarget& target) {
    const FileLog log;
    Translated translated = translatePasses(specs, target);
    Shaders shaders{{}, std::move(translated.undeclared), std::move(translated.defines), log.files};
    for (toon::Pass& pass : translated.passes) {
        const auto vertex = preprocess(pass.vertex);
        const auto fragment = preprocess(pass.fragment);
        Shaders::Stages stages{.program = programOf(std::move(pass.vertex), std::move(pass.fragment), pass.place),
                               .vertexInputs = vertex->declared("in"),
                               .words = vertex->words,
                               .mayDiscard = fragment->words.contains("discard")};
        stages.vertexInputs.merge(vertex->declared("attribute"));
        stages.words.merge(WordCounts(fragment->words));
        stages.pass = std::move(pass);
        shaders.passes.push_back(std::move(stages));
    }
    return shaders;
}

} // namespace toon::plan
