#include "measure/gate.h"

#include "measure/chains.h"

namespace toon {
namespace {

void record(const Chain& chain, const GateOptions& gate, CaseResult& result) {
    const Chain::Node& own = chain.nodes.back();
    const Chain::Node& other = chain.nodes.front();
    const Failure& failure = own.prepared.failure;
    if (own.samples.size() >= fewestSamples)
        result.timing = timingOf(own.prepared, chain.framesPerSample, own.samples);
    if (failure && failure.outcome != Status::Undecided)
        result.fail(failure.outcome, failure.errors);
    else if (chain.nodes.size() == 1 && failure)
        result.fail(Status::Undecided, {});
    else if (!other.prepared.failure.errors.empty())
        result.otherErrors = other.prepared.failure.errors;
    else if (chain.nodes.size() == 2)
        result.against = {own.step ? own.step->verdict : Speed::Inconclusive,
                          own.samples.empty() ? std::nullopt : std::optional(own.step->ratio), false,
                          gate.allows(result), frameTimes(other.samples)};
}

} // namespace

void gateCases(const Side& current, const Side& other, const GateOptions& gate, const TimingOptions& timing,
               Results& results) {
    std::map<std::string_view, const Case*> others;
    for (const Case& each : other.cases)
        others[each.id] = &each;
    std::vector<Chain> chains;
    std::vector<CaseResult*> owners;
    for (std::size_t i = 0; i < current.cases.size(); ++i) {
        const Case& source = current.cases[i];
        CaseResult& result = results.cases[i];
        const auto& fingerprint = current.survey.at(source.id).fingerprint;
        if (!fingerprint || result.outcome == Status::Skipped ||
            (result.outcome == Status::Error && !result.picture.canBeAccepted))
            continue;
        Chain chain{{{&source}}};
        if (const auto found = others.find(source.id); found != others.end()) {
            const plan::Facts& old = other.survey.at(source.id);
            if (old.fingerprint == fingerprint) {
                result.against = {.verdict = Speed::Same, .isIdentical = true};
                continue;
            }
            if (old.fingerprint)
                chain.nodes.insert(chain.nodes.begin(), {found->second});
            result.otherErrors = old.errors;
        }
        chains.push_back(std::move(chain));
        owners.push_back(&result);
    }
    timeChains(chains, gate.threshold, timing, results);
    for (std::size_t i = 0; i < chains.size(); ++i)
        record(chains[i], gate, *owners[i]);
}

} // namespace toon
