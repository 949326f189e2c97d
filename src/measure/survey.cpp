#include "measure/survey.h"

#include "base/process.h"
#include "base/text.h"
#include "measure/pool.h"
#include "measure/protocol.h"

#include <fstream>

namespace toon {
namespace {

/// In blocks, as a model may be larger than is worth holding twice.
Digest digestOfFile(const fs::path& file) {
    std::ifstream in(file, std::ios::binary);
    std::error_code absent;
    const std::size_t blockBytes = std::min<std::uintmax_t>(fs::file_size(file, absent) + 1, 1 << 20);
    Hasher hash;
    for (std::string block(blockBytes, '\0'); in.read(block.data(), std::ssize(block)).gcount() > 0;) {
        std::string_view bytes(block.data(), std::size_t(in.gcount()));
        const bool isText = !contains(bytes, std::string_view("\0", 1));
        bytes.remove_prefix(isText && bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        hash.add(isText ? digestOf(replaceAll(bytes, "\r\n", "\n")) : digestOf(bytes));
    }
    return hash.digest();
}

using plan::DefineUse;
using DefineKey = std::pair<std::string, Place>;

std::map<DefineKey, const DefineUse*> unmentionedDefines(const std::vector<Case>& cases, const Survey& survey) {
    std::map<DefineKey, const DefineUse*> found;
    for (const Case& each : cases) {
        for (const DefineUse& use : survey.at(each.id).defines)
            found.try_emplace({use.name, use.place}, &use);
    }
    for (const auto& [id, facts] : survey) {
        for (const DefineUse& use : facts.defines) {
            if (use.isMentioned)
                found.erase({use.name, use.place});
        }
    }
    return found;
}

Diagnostics defineWarnings(const Suite& suite, const std::vector<Case>& cases, const RunOptions& run, Survey& survey) {
    const auto suspects = unmentionedDefines(cases, survey);
    // A define at the top of the file may be meant for a variant that is not selected. One case of each tells.
    std::set<std::string> heard;
    for (const Case& each : cases)
        heard.insert(each.variant->name);
    std::vector<Case> witnesses;
    for (const Case& each : suite.cases) {
        const auto setsSuspect = [&](const PassSpec& pass) {
            return std::ranges::any_of(pass.defines, [&](const auto& define) {
                return suspects.contains({define.first, define.second.place});
            });
        };
        if (!heard.contains(each.variant->name) && std::ranges::any_of(each.variant->passes, setsSuspect)) {
            heard.insert(each.variant->name);
            witnesses.push_back(each);
        }
    }
    surveyCases(witnesses, run, survey);

    Diagnostics warnings;
    std::set<std::string> named;
    for (const auto& [key, use] : unmentionedDefines(cases, survey)) {
        if (named.insert(use->name).second)
            warnings.push_back({use->place, fmt::format("no shader mentions the define '{}'{}", use->name, use->hint)});
    }
    return warnings;
}

Diagnostics sweepWarnings(const std::vector<Case>& cases, const Survey& survey) {
    std::map<std::tuple<std::string, std::string, Digest>, std::vector<const Variant*>> alike;
    for (const Case& each : cases) {
        if (const auto& fingerprint = survey.at(each.id).fingerprint; fingerprint && !each.variant->point.empty())
            alike[{each.variant->name, each.mesh->name, *fingerprint}].push_back(each.variant.get());
    }
    Diagnostics warnings;
    std::set<std::string> named;
    for (const auto& [key, points] : alike) {
        if (points.size() < 2 || !named.insert(points[0]->name).second)
            continue;
        warnings.push_back(
            {points[0]->place,
             fmt::format("{} and {} draw the same thing{}: what is swept does not reach the shader",
                         points[0]->fullName(), points[1]->fullName(),
                         points.size() == 2 ? "" : ", as do " + counted(points.size() - 2, "more point"))});
    }
    return warnings;
}

} // namespace

void surveyCases(const std::vector<Case>& cases, const RunOptions& run, Survey& survey) {
    constexpr std::size_t casesWorthAWorker = 16;
    std::vector<const Case*> open;
    for (const Case& each : cases) {
        if (!survey.contains(each.id))
            open.push_back(&each);
    }
    std::size_t finished = 0;
    Work work{open.size(),
              std::clamp<std::size_t>(open.size() / casesWorthAWorker, 1, std::min<std::size_t>(usableCores(), 8)),
              run.timeoutSeconds()};
    work.start = [&] {
        return [&, planner = std::make_shared<plan::Planner>(run.glsl)](std::size_t job) {
            return pack(planner->survey(*open[job]));
        };
    };
    work.done = [&](std::size_t job, const std::string& reply) {
        survey[open[job]->id] = unpack<plan::Facts>(reply);
        ++finished;
    };
    work.lost = [&](std::size_t job, const std::string& why) {
        survey[open[job]->id].errors = {{open[job]->variant->place, why}};
    };
    work.tick = [&] { run.progress(fmt::format("planning: {} of {} cases", finished, open.size())); };
    runWork(work);
}

std::set<fs::path> inputsOf(const std::vector<Case>& cases, const Survey& survey) {
    std::set<std::string_view> wanted;
    for (const Case& each : cases)
        wanted.insert(survey.at(each.id).files.begin(), survey.at(each.id).files.end());
    std::set<fs::path> files;
    std::ranges::copy_if(wanted, std::inserter(files, files.end()), isFile);
    return files;
}

Digest digestOfInputs(const std::vector<Case>& cases, const Survey& survey) {
    std::vector<Digest> digests;
    for (const fs::path& file : inputsOf(cases, survey))
        digests.push_back(Hasher().add(file.filename().native(), digestOfFile(file)).digest());
    std::ranges::sort(digests);
    return digestOf(bytesOf(digests));
}

Diagnostics findWarnings(const Suite& suite, const std::vector<Case>& cases, const RunOptions& run, Survey& survey) {
    Diagnostics warnings = defineWarnings(suite, cases, run, survey);
    std::ranges::move(sweepWarnings(cases, survey), std::back_inserter(warnings));
    std::set<Diagnostic> others;
    for (const Case& each : cases)
        others.insert(survey.at(each.id).warnings.begin(), survey.at(each.id).warnings.end());
    warnings.insert(warnings.end(), others.begin(), others.end());
    for (Diagnostic& each : warnings)
        each.place.file = displayPath(each.place.file);
    return warnings;
}

} // namespace toon
