#pragma once

#include "plan/frame_plan.h"
#include "shader/translate.h"

namespace toon::plan {

/// For two finished stages, each of which starts with its #version.
std::shared_ptr<const Program> programOf(Source vertex, Source fragment, const Place& place);

/// A variant's shaders in plain GLSL, which all its cases share.
struct Shaders {
    struct Stages {
        /// Its sources have moved into `program`.
        toon::Pass pass;
        std::shared_ptr<const Program> program;
        Declarations vertexInputs;
        /// Every identifier that the compiler may see.
        WordCounts words;
        bool mayDiscard = false;
    };
    std::vector<Stages> passes;
    Diagnostics undeclared;
    std::vector<DefineUse> defines;
    std::set<std::string> files;
};

Shaders shadersOf(const std::vector<PassSpec>& specs, const GlslTarget& target);

} // namespace toon::plan
