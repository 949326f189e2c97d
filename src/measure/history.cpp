#include "measure/history.h"

#include "base/signals.h"
#include "base/stopwatch.h"
#include "measure/chains.h"
#include "measure/cost.h"
#include "measure/survey.h"
#include "suite/selection.h"

#include <deque>
#include <utility>

namespace toon {
namespace {

/// A case as it is from one commit on.
struct Dated {
    std::size_t commit = 0;
    Case source;
    Digest fingerprint;
};

/// Walks the commits, the oldest first, and plans a case again only when one of its files has changed.
class Walk {
public:
    Walk(const fs::path& suiteFile, const HistoryOptions& options, const RunOptions& run)
        : suiteFile(suiteFile), options(options), run(run), repository(suiteFile.parent_path()),
          commits(repository.log(options.range)), errors(commits.size()) {
        for (std::size_t i = 0; i < commits.size(); ++i) {
            throwIfInterrupted();
            run.progress(fmt::format("reading commit {} of {}", i + 1, commits.size()));
            Revision& revision =
                revisions.emplace_back(repository, scratch.path(), commits[i].id, commits[i].id.substr(0, 7));
            try {
                visit(i, revision);
            } catch (const Error& error) {
                if (i + 1 == commits.size())
                    throw;
                errors[i] = error.diagnostics();
            }
        }
    }

    const fs::path& suiteFile;
    const HistoryOptions& options;
    const RunOptions& run;
    ScratchFolder scratch;
    Repository repository;
    std::vector<Repository::Commit> commits;
    std::vector<Diagnostics> errors;
    std::deque<Revision> revisions;
    std::map<std::string, std::vector<Dated>> versions;
    std::set<fs::path> untracked;
    /// Of the last commit that could be read.
    std::vector<Case> cases;
    Survey survey;
    std::optional<std::vector<std::string>> gpus;

private:
    void visit(std::size_t commit, Revision& revision) {
        const Suite suite = revision.loadSuite(suiteFile, options.size);
        cases = filterCases(suite.cases, options.filters);
        gpus = suite.gpus;
        // Revisions share the files that they have in common, so one stamp means one content.
        std::map<std::string, bool> isUnchanged;
        const auto isStale = [&](const Survey::value_type& entry) {
            return !entry.second.errors.empty() ||
                   std::ranges::any_of(entry.second.files, [&](const std::string& file) {
                       const auto [known, isNew] = isUnchanged.try_emplace(file);
                       if (isNew)
                           known->second = fileStamp(file) ==
                                           fileStamp(isOwn(file) ? revision.pathOf(realPathOf(file)) : fs::path(file));
                       return !known->second;
                   });
        };
        if (std::exchange(suiteDigest, suite.digest) != suite.digest)
            survey.clear();
        std::erase_if(survey, isStale);
        std::vector<Case> changed;
        std::ranges::copy_if(cases, std::back_inserter(changed),
                             [&](const Case& each) { return !survey.contains(each.id); });
        surveyCases(changed, run, survey);

        for (const fs::path& file : inputsOf(changed, survey)) {
            if (const fs::path real = fs::canonical(file); !liesInside(real, revision.root))
                untracked.insert(real);
        }
        for (const Case& each : changed) {
            const plan::Facts& facts = survey.at(each.id);
            std::vector<Dated>& known = versions[each.id];
            if (facts.fingerprint && (known.empty() || known.back().fingerprint != facts.fingerprint))
                known.push_back({commit, each, *facts.fingerprint});
            std::ranges::move(revision.relabel(facts.errors), std::back_inserter(errors[commit]));
        }
    }

    [[nodiscard]] bool isOwn(const fs::path& file) const {
        return liesInside(file, revisions.front().root.parent_path());
    }

    /// Of a file of any of the revisions, whose roots lie side by side.
    [[nodiscard]] fs::path realPathOf(const fs::path& file) const {
        const fs::path parent = revisions.front().root.parent_path();
        return "/" / file.lexically_relative(parent / *file.lexically_relative(parent).begin());
    }

    Digest suiteDigest;
};

void record(Walk& walk, const std::vector<Dated>& versions, const Chain& chain, CaseResult& result, Results& results) {
    const Chain::Node* first = nullptr;
    for (std::size_t i = 0; i < chain.nodes.size(); ++i) {
        const Chain::Node& node = chain.nodes[i];
        const std::size_t commit = versions[i].commit;
        const Diagnostics errors = walk.revisions[commit].relabel(node.prepared.failure.errors);
        std::ranges::copy(errors, std::back_inserter(walk.errors[commit]));
        if (node.prepared.failure && (i + 1 == chain.nodes.size() || errors.empty()))
            result.fail(node.prepared.failure.outcome, errors);
        if (node.step)
            results.history[commit - 1].steps.push_back({result.id, *node.step});
        if (node.samples.size() < fewestSamples)
            continue;
        first = first == nullptr ? &node : first;
        result.versions.push_back(
            {walk.commits[commit].id, pairedRatio(frameTimes(node.samples), frameTimes(first->samples))});
        if (i + 1 == chain.nodes.size())
            result.timing = timingOf(node.prepared, chain.framesPerSample, node.samples);
    }
    result.drift = chain.drift;
}

/// Compiles every version of every case, and books what changed to its commit.
void traceCosts(Walk& walk, const Compilers& compilers, Results& results) {
    compilers.describe(results);
    std::vector<Case> all;
    for (const Case& each : walk.cases)
        std::ranges::transform(walk.versions[each.id], std::back_inserter(all), &Dated::source);
    std::vector<CaseCost> costs = compilers.compile(all, walk.run);
    auto cost = costs.begin();
    for (CaseResult& result : results.cases) {
        for (const Dated& version : walk.versions[result.id]) {
            auto& [passes, failure] = *cost++;
            if (failure.outcome == Status::Error) {
                const Diagnostics errors = walk.revisions[version.commit].relabel(failure.errors);
                std::ranges::copy(errors, std::back_inserter(walk.errors[version.commit]));
                if (&version == &walk.versions[result.id].back() && result.outcome != Status::Error)
                    result.fail(Status::Error, errors);
                continue;
            }
            if (!result.costs.empty())
                std::ranges::move(compareCosts(result.id, result.costs, passes, walk.options.threshold),
                                  std::back_inserter(results.history[version.commit - 1].costChanges));
            result.costs = std::move(passes);
        }
        if (result.outcome == Status::Error)
            result.costs.clear();
    }
}

} // namespace

Results traceHistory(const fs::path& suiteFile, const HistoryOptions& history, const RunOptions& run,
                     TimingOptions timing) {
    const Stopwatch clock;
    Walk walk(suiteFile, history, run);
    if (walk.cases.empty())
        throw Error({suiteFile}, "no case matches at the last commit of '{}'", history.range);
    std::optional<Compilers> compilers;
    if (walk.gpus)
        compilers.emplace(*walk.gpus, history.probes, run);
    Results results{.range = HistoryRange{walk.commits.front().id, walk.commits.back().id, history.threshold}};
    for (const Repository::Commit& commit : std::span(walk.commits).subspan(1))
        results.history.push_back({commit.id, commit.subject, commit.date});
    std::ranges::transform(walk.untracked, std::back_inserter(results.untracked), displayPath);

    std::vector<Chain> chains;
    std::vector<std::size_t> owners;
    for (const Case& each : walk.cases) {
        const plan::Facts& facts = walk.survey.at(each.id);
        CaseResult& result = results.cases.emplace_back(resultFor(each));
        result.fingerprint = facts.fingerprint ? facts.fingerprint->hex() : "";
        result.fail(facts.fingerprint ? Status::Pass : Status::Error, walk.revisions.back().relabel(facts.errors));
        if (const std::vector<Dated>& versions = walk.versions[each.id]; versions.size() > 1) {
            Chain& chain = chains.emplace_back();
            for (const Dated& version : versions)
                chain.nodes.push_back({&version.source});
            owners.push_back(results.cases.size() - 1);
        }
    }
    timing.spent = clock.seconds();
    timeChains(chains, history.threshold, timing, results);
    for (std::size_t i = 0; i < chains.size(); ++i)
        record(walk, walk.versions[results.cases[owners[i]].id], chains[i], results.cases[owners[i]], results);
    if (compilers)
        traceCosts(walk, *compilers, results);
    for (std::size_t i = 0; i < walk.commits.size(); ++i) {
        const std::set distinct(walk.errors[i].begin(), walk.errors[i].end());
        (i == 0 ? results.warnings : results.history[i - 1].errors).assign(distinct.begin(), distinct.end());
    }
    return results;
}

} // namespace toon
