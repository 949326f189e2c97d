#pragma once

#include "results/merge.h"

#include <set>

namespace toon {

struct GateOptions {
    double threshold = 0.02;
    /// The cases whose slowdown is meant.
    std::vector<std::string> allowSlower;

    [[nodiscard]] bool allows(const CaseResult& result) const;
    /// For a run's identity.
    [[nodiscard]] std::string describe() const;
};

/// Lists what only one of the two sides has, and counts what both have.
void listChangedCases(AgainstInfo& info, const std::vector<std::string>& current,
                      const std::vector<std::string>& other);

/// Gates the run of each device on that device's stored times. Throws if there are none that can be compared.
void gateOnStored(Results& current, const StoredResults& earlier, const GateOptions& options);

/// Marks the case's growths in cost as meant, if the options say so.
void allowCosts(CaseResult& result, const GateOptions& options);

/// Compares each case's costs with those of its older version, which the same compilers gave. With no `gpus`, on all.
void gateOnCosts(Results& current, const std::vector<CaseResult>& earlier, const GateOptions& options,
                 const std::set<std::string>& gpus = {});

/// The same for a stored run. Where its compilers were others, a run of costs alone throws, and a timed one warns.
void gateOnStoredCosts(Results& current, const StoredResults& earlier, const GateOptions& options);

} // namespace toon
