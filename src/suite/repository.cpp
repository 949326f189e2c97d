#include "suite/repository.h"

#include "base/limits.h"
#include "base/text.h"

namespace toon {
namespace {

/// A git hook sets some of these for its own repository, often relative to a folder that is not ours.
const std::vector<std::string> ownEnvironment{
    "GIT_DIR",        "GIT_WORK_TREE",        "GIT_INDEX_FILE",         "GIT_PREFIX",
    "GIT_COMMON_DIR", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1"};

std::vector<std::string_view> records(std::string_view text, char end) {
    std::vector<std::string_view> all = split(text, end);
    all.pop_back();
    return all;
}

} // namespace

HeadCommit::HeadCommit(const fs::path& folder) {
    try {
        if (findWorkTree(folder))
            git.emplace(std::vector<std::string>{"git", "-C", folder, "rev-parse", "--verify", "HEAD"}, ownEnvironment);
    } catch (const Error&) {
        // Checking pictures needs no git.
    }
}

std::string HeadCommit::get() {
    const ProcessResult answer = git ? git->wait() : ProcessResult{1};
    git.reset();
    return answer.status == 0 ? std::string(trim(answer.out)) : "";
}

Repository::Repository(const fs::path& folder) {
    ProcessResult found =
        runProcess({"git", "-C", folder, "rev-parse", "--absolute-git-dir", "--show-toplevel"}, ownEnvironment);
    // A work tree with no .git of its own is known only by the environment.
    if (found.status != 0 && std::getenv("GIT_DIR") != nullptr)
        found = runProcess({"git", "rev-parse", "--absolute-git-dir", "--show-toplevel"});
    if (found.status != 0)
        throw Error(std::string(trim(found.err)));
    const std::vector<std::string_view> lines = split(found.out, '\n');
    gitFolder = lines.at(0);
    top = fs::canonical(lines.at(1));
}

ProcessResult Repository::ask(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"git", "-C", top, "--git-dir", gitFolder, "--work-tree", top});
    return runProcess(std::move(arguments), ownEnvironment);
}

std::string Repository::git(std::vector<std::string> arguments) const {
    const std::string command = arguments.front();
    ProcessResult answer = ask(std::move(arguments));
    if (answer.status != 0)
        throw Fatal(Place{top}.says(fmt::format("git {} failed: {}{}", command, trim(answer.err), shallowAdvice())));
    return std::move(answer.out);
}

std::string Repository::shallowAdvice() const {
    return trim(ask({"rev-parse", "--is-shallow-repository"}).out) != "true"
               ? ""
               : "; this is a shallow clone, which lacks older commits and other branches: run `git fetch "
                 "--unshallow`, "
                 "or check out with `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab";
}

std::string Repository::resolve(const std::string& revision) const {
    for (const char* kind : {"^{commit}", "^{tree}"}) {
        const ProcessResult answer = ask({"rev-parse", "--quiet", "--verify", "--end-of-options", revision + kind});
        if (answer.status == 0)
            return std::string(trim(answer.out));
    }
    throw Error({}, "git knows no revision '{}'{}", revision, shallowAdvice());
}

std::vector<Repository::Commit> Repository::log(const std::string& range) const {
    const std::size_t dots = range.find("..");
    if (dots == 0 || dots == std::string::npos || contains(range, "..."))
        throw Error({}, "--range takes A..B, such as v1.0..HEAD, not '{}'", range);
    const std::string first = resolve(range.substr(0, dots));
    const std::string last = resolve(dots + 2 == range.size() ? "HEAD" : range.substr(dots + 2));
    const auto list = [&](const std::string& which, std::size_t most) {
        const std::string text = git({"rev-list", "--first-parent", "--reverse", "--no-commit-header",
                                      "--format=%H %cI %s", fmt::format("--max-count={}", most), which, "--"});
        std::vector<Commit> commits;
        for (const std::string_view line : records(text, '\n')) {
            const std::vector<std::string_view> words = split(line, ' ');
            commits.push_back({std::string(words.at(0)), std::string(words.at(1)),
                               std::string(trim(line.substr(words[0].size() + 1 + words[1].size())))});
        }
        return commits;
    };
    const std::size_t count = list(first + ".." + last, limits::commits + 1).size();
    if (count == 0)
        throw Error({}, "there is no commit in '{}'; the older revision goes first", range);
    if (count > limits::commits)
        throw Error({}, "'{}' has more than the limit of {} commits", range, grouped(limits::commits));
    std::vector<Commit> commits = list(last, count + 1);
    if (commits.size() == count)
        throw Error({}, "the two ends of '{}' have no commit in common{}", range, shallowAdvice());
    return commits;
}

const Repository::Entries& Repository::entriesOf(const std::string& tree) {
    if (const auto known = trees.find(tree); known != trees.end())
        return known->second;
    Entries entries;
    const std::string listing = git({"ls-tree", "-z", tree});
    // "MODE TYPE ID<tab>NAME"
    for (const std::string_view record : records(listing, '\0')) {
        using enum Entry::Kind;
        const std::size_t tab = record.find('\t');
        const std::vector<std::string_view> words = split(record.substr(0, tab), ' ');
        const Entry::Kind blob = words[0] == "120000" ? Link : File;
        entries[std::string(record.substr(tab + 1))] = {
            words[1] == "blob" ? blob : (words[1] == "tree" ? Folder : Submodule), std::string(words[2])};
    }
    return trees[tree] = std::move(entries);
}

std::string Repository::contentOf(const Entry& entry, const fs::path& path) const {
    if (entry.kind == Entry::Kind::Link)
        return git({"cat-file", "blob", entry.id});
    return git({"cat-file", "--filters", "--path=" + path.lexically_relative(top).string(), entry.id});
}

Repository* Repository::submodule(const fs::path& path) {
    return isTaken(path / ".git") ? &submodules.try_emplace(path, path).first->second : nullptr;
}

std::vector<fs::path> Repository::untracked(const std::set<fs::path>& files) const {
    constexpr std::size_t pathsAtOnce = 1000;
    std::set<fs::path> left = files;
    for (auto next = files.begin(); next != files.end();) {
        std::vector<std::string> arguments{"ls-files", "-z", "--recurse-submodules", "--"};
        const std::size_t options = arguments.size();
        for (; next != files.end() && arguments.size() < pathsAtOnce; ++next) {
            if (liesInside(*next, top))
                arguments.push_back(next->lexically_relative(top));
        }
        const std::string tracked = arguments.size() > options ? git(arguments) : "";
        for (const std::string_view name : records(tracked, '\0'))
            left.erase(top / name);
    }
    return {left.begin(), left.end()};
}

bool Repository::tracks(const fs::path& path) const {
    return !git({"ls-files", "-z", "--", path.lexically_relative(top)}).empty();
}

std::vector<fs::path> Repository::changedSince(const std::string& commit, const fs::path& folder) const {
    if (!liesInside(folder, top))
        return {};
    // Git looks no further than the top of a submodule.
    if (findWorkTree(folder).value_or(top) != top)
        return {folder};
    const std::string names = git({"diff-index", "--name-only", "-z", commit, "--", folder.lexically_relative(top)});
    std::vector<fs::path> paths;
    for (const std::string_view name : records(names, '\0'))
        paths.push_back(top / name);
    return paths;
}

} // namespace toon
