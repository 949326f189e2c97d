#include "measure/changed_inputs.h"

#include "base/text.h"
#include "suite/changed_keys.h"

namespace toon {
namespace {

/// By their paths from the suite's folder, which is how the two sides' files pair up.
std::map<fs::path, fs::path> filesOf(const plan::Facts& facts, const Suite& suite) {
    std::map<fs::path, fs::path> files;
    for (const fs::path file : facts.files) {
        if (isFile(file))
            files[file.lexically_normal().lexically_relative(suite.file.parent_path())] = file;
    }
    return files;
}

} // namespace

void noteChangedInputs(const Suite& suite, const std::vector<Case>& cases, const Survey& survey, const Suite& other,
                       const Survey& otherSurvey, Results& results) {
    std::optional<ChangedKeys> keys;
    std::map<fs::path, Digest> digests;
    const auto digestOfFile = [&](const fs::path& file) {
        const auto [entry, isNew] = digests.try_emplace(file);
        // A checkout may have other line ends than git has.
        return entry->second = isNew ? digestOf(replaceAll(readFile(file, SIZE_MAX), "\r\n", "\n")) : entry->second;
    };
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto now = survey.find(cases[i].id);
        const auto before = otherSurvey.find(cases[i].id);
        if (now == survey.end() || before == otherSurvey.end() || now->second.fingerprint == before->second.fingerprint)
            continue;
        std::vector<std::string>& changed = results.cases[i].changedInputs;
        const auto oldFiles = filesOf(before->second, other);
        for (const auto& [name, file] : filesOf(now->second, suite)) {
            // A file that only this side reads came in through a key or an include, which is named in its place.
            if (const auto old = oldFiles.find(name); old != oldFiles.end() && !isSameFile(old->second, file) &&
                                                      digestOfFile(old->second) != digestOfFile(file))
                changed.push_back(displayPath(file));
        }
        if (!keys)
            keys.emplace(other.file, suite.file);
        for (const std::string& key : keys->of(cases[i]))
            changed.push_back(fmt::format("{}: {}", displayPath(suite.file), key));
    }
}

} // namespace toon
