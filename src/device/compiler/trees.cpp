#include "device/compiler/trees.h"

#include "base/file_access.h"
#include "base/process.h"
#include "base/signals.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace toon::compiler {
namespace {

constexpr const char* keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";

struct Recipe {
    std::string architecture;
    std::string release;
    std::vector<std::string> packages;
};

std::string run(const std::vector<std::string>& command) {
    const ProcessResult result = runProcess(command, {"LC_ALL=C"});
    throwIfInterrupted();
    if (result.status != 0)
        throw Error({}, "{} failed: {}", command.front(), trim(result.err));
    return result.out;
}

/// The sources that carry the main component of one of Debian's releases. Another publisher's may look the same,
/// and is found out by its signature.
std::vector<std::string> archivesOfThisMachine() {
    constexpr std::array releases{"bullseye", "bookworm",  "trixie", "forky",   "duke",
                                  "sid",      "oldstable", "stable", "testing", "unstable"};
    const std::string targets =
        run({"apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)"});
    std::vector<std::string> archives;
    for (const std::string_view line : split(targets, '\n')) {
        const std::vector<std::string_view> words = split(line, ' ');
        if (words.size() == 3 && std::ranges::count(releases, words[1]) > 0 && words[2] == "main" &&
            std::ranges::count(archives, words[0]) == 0)
            archives.emplace_back(words[0]);
    }
    if (archives.empty())
        throw Error("this machine's apt sources name no Debian archive; name one with --mirror URL");
    std::ranges::stable_sort(archives, {}, [](const std::string& archive) { return !archive.ends_with("/debian/"); });
    return archives;
}

/// apt with the machine's proxies and credentials, but with its own state and none of the machine's hooks.
class PrivateApt {
public:
    PrivateApt(const fs::path& folder, const Recipe& recipe) : folder(folder), recipe(recipe) {
        for (const char* inside : {"lists/partial", "archives/partial", "none"})
            fs::create_directories(folder / inside);
        writeFile(folder / "status", "");
        writeFile(folder / "apt.conf", "#clear APT::Update;\n#clear APT::Install;\n#clear APT::Architectures;\n#clear "
                                       "APT::Default-Release;\n#clear DPkg;\n");
    }

    void update(const std::string& archive) const {
        writeFile(folder / "sources.list",
                  fmt::format("deb [signed-by={0}] {1} trixie main\ndeb [signed-by={0}] {1} trixie-backports main\n",
                              keyring, archive));
        aptGet({"--error-on=any", "update"});
    }

    void unpackInto(const fs::path& tree) const {
        std::vector<std::string> arguments{
            "--yes", "--download-only", "--no-install-recommends", "--target-release", recipe.release, "install"};
        arguments.insert(arguments.end(), recipe.packages.begin(), recipe.packages.end());
        aptGet(arguments);
        for (const std::string& name : namesIn(folder / "archives")) {
            if (name.ends_with(".deb"))
                run({"dpkg-deb", "--extract", folder / "archives" / name, tree});
        }
    }

private:
    void aptGet(const std::vector<std::string>& arguments) const {
        std::vector<std::string> command{"apt-get", "-qq", "--config-file", folder / "apt.conf"};
        for (const auto& [key, value] : std::initializer_list<std::pair<const char*, std::string>>{
                 {"Dir::State", folder},
                 {"Dir::State::Lists", folder / "lists"},
                 {"Dir::State::status", folder / "status"},
                 {"Dir::Cache", folder},
                 {"Dir::Cache::Archives", folder / "archives"},
                 {"Dir::Log", folder},
                 {"Dir::Etc::SourceList", folder / "sources.list"},
                 {"Dir::Etc::SourceParts", folder / "none"},
                 {"Dir::Etc::Preferences", folder / "status"},
                 {"Dir::Etc::PreferencesParts", folder / "none"},
                 {"APT::Architecture", recipe.architecture},
                 {"APT::Architectures", recipe.architecture},
                 {"APT::Get::AllowUnauthenticated", "false"},
                 {"Acquire::AllowInsecureRepositories", "false"},
                 {"Acquire::Languages", "none"},
                 {"Acquire::Retries", "3"},
                 {"Debug::NoLocking", "true"}})
            command.insert(command.end(), {"-o", fmt::format("{}={}", key, value)});
        command.insert(command.end(), arguments.begin(), arguments.end());
        run(command);
    }

    fs::path folder;
    const Recipe& recipe;
};

void buildTree(const Recipe& recipe, const std::vector<std::string>& archives, const fs::path& workshop) {
    const ScratchFolder scratch(workshop);
    const PrivateApt apt(scratch.path() / "apt", recipe);
    std::vector<std::string> faults;
    for (const std::string& archive : archives) {
        try {
            apt.update(archive);
            break;
        } catch (const Error& error) {
            faults.emplace_back(error.what());
        }
    }
    if (faults.size() == archives.size())
        throw Error({}, "no archive gave Debian 13's signed package lists; --mirror URL names another.\n{}",
                    join(faults, "\n"));

    const fs::path tree = scratch.path() / "tree";
    apt.unpackInto(tree);
    if (!isTaken(tree / "lib"))
        fs::create_directory_symlink("usr/lib", tree / "lib");
    // Of qemu's dozens of emulators one is needed.
    for (const std::string& name : namesIn(tree / "usr/bin")) {
        if (name.starts_with("qemu-") && name != "qemu-aarch64")
            fs::remove(tree / "usr/bin" / name);
    }
    fs::rename(tree, treeFolder(recipe.architecture));
}

} // namespace

fs::path cacheFolder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && fs::path(cache).is_absolute())
        return fs::path(cache) / "toonbench";
    const char* home = std::getenv("HOME");
    return fs::path(home == nullptr ? "/nonexistent" : home) / ".cache/toonbench";
}

fs::path treeFolder(std::string_view architecture) {
    return cacheFolder() / "compilers" / fmt::format("trixie-{}", architecture);
}

void fetchTrees(const std::string& mirror, const std::function<void(const std::string&)>& say) {
    if (utsname machine{}; uname(&machine) != 0 || std::string_view(machine.machine) != "x86_64")
        throw Error("the compilers can be fetched only on x86-64; elsewhere, install the system's mesa-drm-shim");
    if (!isFile(keyring))
        throw Error({keyring}, "this is needed to check Debian's signatures; install debian-archive-keyring");
    if (mirror.find_first_of(" \t\n[") != std::string::npos)
        throw Error("--mirror takes one URL");

    const fs::path workshop = treeFolder("").parent_path() / "unfinished";
    std::error_code ignored;
    fs::create_directories(workshop.parent_path(), ignored);
    // Held until the process ends. Whoever holds it knows that what lies in the workshop was left by a killed fetch.
    const int lock = open(workshop.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        failToWrite(workshop.parent_path(), ignored ? ignored.message() : std::strerror(errno));
    fs::remove_all(workshop);
    fs::create_directory(workshop);

    // The backport has the Apple M1's shim. tcc builds the probe inside the tree, so no cross-compiler is needed.
    for (const Recipe& recipe :
         {Recipe{"amd64",
                 "trixie-backports",
                 {"libegl-mesa0", "libegl1", "mesa-drm-shim", "mesa-vulkan-drivers", "qemu-user"}},
          Recipe{"arm64", "trixie", {"libegl-mesa0", "libegl1", "mesa-drm-shim", "tcc", "libc6-dev"}}}) {
        if (isPresent(treeFolder(recipe.architecture)))
            continue;
        say(fmt::format("Fetching Mesa for {} from Debian's {}", recipe.architecture, recipe.release));
        buildTree(recipe, mirror.empty() ? archivesOfThisMachine() : std::vector{mirror}, workshop);
    }
    fs::remove(workshop);
}

} // namespace toon::compiler
