// A file is removed only on proof: its label says that toonbench wrote it, for this suite and under this very name,
// and every suite that could share the folder has been read and does not want it.
#include "measure/orphans.h"

#include "base/file_access.h"
#include "base/text.h"
#include "image/codec.h"

#include <algorithm>
#include <functional>

namespace toon {
namespace {

struct Picture {
    fs::path file;
    /// "VARIANT/MESH"
    std::string id;
    /// Its folder is one of --size, whose ids lack a swept size.
    bool isResized = false;
};

fs::path realPath(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(file, ignored);
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const std::string& name : namesIn(folder)) {
        if (!name.starts_with('.'))
            entries.push_back((folder / name).lexically_normal());
    }
    return entries;
}

void collectPictures(const fs::path& root, bool isResized, bool isTop, std::vector<Picture>& pictures) {
    for (const fs::path& folder : entriesOf(root)) {
        const std::string variant = folder.filename();
        if (variant.starts_with('@')) {
            const auto isSize = [](std::string_view word) {
                return contains(word, "x") && word.find_first_not_of("0123456789x") == word.npos;
            };
            if (isTop)
                collectPictures(folder, std::ranges::any_of(split(variant.c_str() + 1, '+'), isSize), false, pictures);
            continue;
        }
        for (const fs::path& file : entriesOf(folder)) {
            if (file.extension() == ".png")
                pictures.push_back({file, variant + "/" + file.stem().string(), isResized});
        }
    }
}

std::vector<Picture> picturesIn(const fs::path& references) {
    std::vector<Picture> pictures;
    collectPictures(references, false, true, pictures);
    return pictures;
}

std::set<std::string> idsOf(const Suite& suite) {
    std::set<std::string> ids;
    for (const Case& each : suite.cases)
        ids.insert(lowercase(each.id));
    return ids;
}

/// What the suites around want.
class Claims {
public:
    explicit Claims(const Suite& own) : own(own) {
        add(own, true);
        const fs::path home = realPath(own.file.parent_path());
        if (const auto top = findWorkTree(home)) {
            search(*top, deepest);
        } else {
            search(home, deepest);
            search(home.parent_path(), 1);
        }
        search(realPath(own.references).parent_path(), 1);
    }

    std::set<fs::path> wanted;
    /// Why no file at all can be shown to be unwanted; empty if there is no such doubt.
    std::string doubt;

private:
    static constexpr int deepest = 32;
    static constexpr std::size_t mostEntries = 1'000'000;

    void add(const Suite& suite, bool isOwn) {
        std::set<std::string> ids = idsOf(isOwn ? loadSuite(suite.file) : suite);
        const std::set<std::string> resized = idsOf(loadSuite(suite.file, glm::ivec2(1)));
        // Under --size a sweep of sizes has other ids, and the references of both are wanted.
        ids.merge(idsOf(suite));
        for (const Picture& picture : picturesIn(suite.references)) {
            if (ids.contains(lowercase(picture.id)) || (picture.isResized && resized.contains(lowercase(picture.id))))
                wanted.insert(realPath(picture.file));
        }
        wanted.merge(texturesOf(suite));
    }

    /// For a suite that cannot be read: it lies where the default folder is ours, or any of its strings leads there.
    [[nodiscard]] bool mayShare(const fs::path& file, std::string_view text) const {
        const fs::path folder = file.parent_path();
        const auto leadsHere = [&](std::string_view word) {
            return isSameFile(folder / replaceAll(word, "\\", "/"), own.references);
        };
        return isSameFile(folder, own.file.parent_path()) || leadsHere("references") ||
               std::ranges::any_of(split(text, '"'), leadsHere) || std::ranges::any_of(split(text, '\''), leadsHere);
    }

    void consider(const fs::path& file) {
        if (isSameFile(file, own.file) || !seen.insert(realPath(file.parent_path()) / file.filename()).second)
            return;
        std::string text;
        try {
            // As UTF-16, the file is a suite that cannot be read, and not no suite.
            text = readFile(file, SIZE_MAX);
            std::erase(text, '\0');
            if (contains(text, "variant") || contains(text, "fragment") || contains(text, "references"))
                add(loadSuite(file), false);
        } catch (const Error& error) {
            if (mayShare(file, text))
                doubt = fmt::format("another suite may want it, and cannot be read: {}", error.what());
        }
    }

    void search(const fs::path& folder, int depth) {
        std::error_code unreadable;
        for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
            const std::string name = entry.path().filename();
            if (++visited > mostEntries) {
                doubt = "there are too many files around to rule out that another suite wants it";
                return;
            }
            if (lowercase(name).ends_with(".toml") && entry.is_regular_file(unreadable))
                consider(entry);
            else if (depth > 0 && !entry.is_symlink(unreadable) && entry.is_directory(unreadable) && name != ".git" &&
                     name != "node_modules")
                search(entry, depth - 1);
        }
    }

    const Suite& own;
    std::set<fs::path> seen;
    std::size_t visited = 0;
};

/// Why the picture is not provably this suite's to remove; nothing if it is.
std::string reasonToKeep(const Suite& suite, const Picture& picture, const std::set<Digest>& wantedContents) {
    const fs::path folder = picture.file.parent_path();
    const bool isInOwnFolder = folder.parent_path().filename().native().starts_with('@');
    if (fs::is_symlink(picture.file) || fs::is_symlink(folder) ||
        (isInOwnFolder && fs::is_symlink(folder.parent_path())) || !isFile(picture.file))
        return "it is reached through a link, or is no file";
    const std::string png = readFile(picture.file, SIZE_MAX);
    const PngLabel label = labelOf(png);
    if (label.subject.empty() && !label.renderer.empty()) {
        // Release 0.1.0 named neither the case nor the suite, so a copy looks like the reference itself.
        const bool mayBeACopy =
            liesInside(realPath(suite.file), realPath(suite.references)) || wantedContents.contains(digestOf(png));
        return mayBeACopy ? "it may be a copy that you made" : "";
    }
    if (label.suite.empty())
        return "toonbench did not write it as a reference";
    if (label.subject != picture.id)
        return fmt::format("it is a copy of the reference of {}", label.subject);
    return label.suite == suiteLabel(suite)
               ? ""
               : fmt::format("it was accepted for the suite {}", displayPath(realPath(suite.references) / label.suite));
}

} // namespace

std::string suiteLabel(const Suite& suite) {
    return realPath(suite.file).lexically_relative(realPath(suite.references / "x").parent_path());
}

std::set<fs::path> texturesOf(const Suite& suite) {
    std::set<fs::path> named;
    const auto add = [&](const Uniforms& uniforms) {
        for (const auto& [name, uniform] : uniforms) {
            if (uniform.texture)
                named.insert(uniform.texture->files.begin(), uniform.texture->files.end());
        }
    };
    const std::function<void(const PassSpec&)> addAll = [&](const PassSpec& pass) {
        add(pass.uniforms);
        for (const auto& [index, material] : pass.material)
            add(material.uniforms);
        std::ranges::for_each(pass.materials, addAll);
    };
    for (const Case& each : suite.cases) {
        for (const PassSpec& pass : each.variant->passes)
            addAll(pass);
    }
    std::set<fs::path> files;
    std::ranges::transform(named, std::inserter(files, files.end()), realPath);
    return files;
}

Strays findStrays(const Suite& suite) {
    const std::set<std::string> ids = idsOf(suite);
    std::vector<Picture> pictures = picturesIn(suite.references);
    std::erase_if(pictures, [&](const Picture& picture) { return ids.contains(lowercase(picture.id)); });
    if (pictures.empty())
        return {};
    const Claims claims(suite);
    std::erase_if(pictures, [&](const Picture& picture) { return claims.wanted.contains(realPath(picture.file)); });
    std::set<Digest> wantedContents;
    for (const fs::path& file : claims.wanted) {
        if (!pictures.empty() && liesInside(file, realPath(suite.references)) && isFile(file))
            wantedContents.insert(digestOf(readFile(file, SIZE_MAX)));
    }
    Strays strays;
    for (const Picture& picture : pictures) {
        const std::string reason = reasonToKeep(suite, picture, wantedContents);
        if (reason.empty() && claims.doubt.empty())
            strays.orphans.push_back(picture.file);
        else
            strays.kept.push_back({{picture.file}, reason.empty() ? claims.doubt : reason});
    }
    return strays;
}

void pruneOrphans(const std::vector<fs::path>& orphans) {
    for (const fs::path& file : orphans) {
        std::error_code failure;
        if (fs::remove(file, failure); failure)
            throw Error({file}, "cannot remove: {}", failure.message());
        const fs::path folder = file.parent_path();
        if (fs::remove(folder, failure) && folder.parent_path().filename().native().starts_with('@'))
            fs::remove(folder.parent_path(), failure);
    }
}

} // namespace toon
