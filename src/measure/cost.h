#pragma once

#include "device/compiler/routes.h"
#include "measure/options.h"

namespace toon {

/// What the compilers made of one case. One that fails costs only its own figures.
struct CaseCost {
    std::vector<PassCost> passes;
    Failure failure;
};

/// The GPUs' compilers that a run uses.
class Compilers {
public:
    /// Throws for a GPU that is named and cannot be had. With no names it takes those that can.
    Compilers(const std::vector<std::string>& gpus, const fs::path& probes, const RunOptions& run = {});

    /// A case is compiled for the first of `apis` that accepts it. `alsoMediump` adds what lowering it would save.
    [[nodiscard]] std::vector<CaseCost> compile(const std::vector<Case>& cases, const RunOptions& run,
                                                bool alsoMediump = false) const;

    /// Gives each case its costs, and the results their compilers.
    void measure(const std::vector<Case>& cases, const std::optional<Study>& study, const RunOptions& run,
                 Results& results) const;

    void describe(Results& results) const;
    [[nodiscard]] bool isEmpty() const { return routes.empty(); }

    /// OpenGL ES comes first, since phones run it and only it has precision. A run on ES has no other.
    std::vector<Api> apis{Api::Gles};

private:
    std::vector<compiler::Route> routes;
    std::vector<std::string> missing;
};

} // namespace toon
