#pragma once

#include "base/cache.h"
#include "plan/frame_plan.h"
#include "shader/translate.h"

namespace toon::plan {

/// For two finished stages, each of which starts with its #version.
std::shared_ptr<const Program> programOf(Source vertex, Source fragment, const Place& place);

/// One pass in plain GLSL.
struct Stages {
    /// Its sources have moved into `program`.
    toon::Pass pass;
    std::shared_ptr<const Program> program;
    /// Each declared vertex input, and what feeds it: nothing, where neither its name nor its location says.
    std::map<std::string, InputSpec> inputs;
    /// Every identifier that the compiler may see.
    WordCounts words;
    bool mayDiscard = false;
    /// Its vertex stage reads a skin's weights, or the matrices of instances.
    bool bends = false;
    bool places = false;

    [[nodiscard]] bool uses(std::string_view name) const { return program->used.contains(rootName(name)); }
};

/// What one PassSpec comes to.
struct Shaders {
    std::vector<Stages> passes;
    Names settable;
    Names mentioned;
    Diagnostics warnings;
    std::set<std::string> files;
};

/// Translates what cases and parts share once.
class Programs {
public:
    explicit Programs(GlslTarget target) : target(target) {}

    /// Files are read again for another `origin`.
    std::shared_ptr<const Shaders> get(const std::shared_ptr<const void>& origin, const PassSpec& spec,
                                       const Traits& traits);

private:
    GlslTarget target;
    Cache<Shaders, std::pair<std::shared_ptr<const void>, Digest>> cache{256};
};

} // namespace toon::plan
