#include "suite/revision.h"

#include "base/text.h"

namespace toon {

Revision::Revision(Repository& repository, const fs::path& scratch, std::string commit, std::string name)
    : LazyFolder(fs::canonical(scratch) / commit), commit(std::move(commit)), repository(repository),
      contents(scratch / "contents"), name(std::move(name)) {
    fs::create_directories(pathOf(repository.top));
}

Suite Revision::loadSuite(const fs::path& file, std::optional<glm::ivec2> size) {
    const fs::path old = pathOf(fs::canonical(file.parent_path()) / file.filename());
    // An untracked suite would stand on both sides, and find nothing changed.
    if (!isFile(old) || !liesInside(fs::canonical(old.parent_path()), root) || !liesInside(fs::canonical(old), root))
        throw Error({file}, "this file does not exist at revision '{}'", name);
    try {
        return toon::loadSuite(old, size);
    } catch (const Error& error) {
        throw Error(relabel(error.diagnostics()));
    }
}

fs::path Revision::realPathOf(const fs::path& file) const {
    return liesInside(file, root) ? ("/" / file.lexically_relative(root)).lexically_normal() : file;
}

Diagnostics Revision::relabel(Diagnostics diagnostics) const {
    const fs::path top = pathOf(repository.top);
    for (Diagnostic& each : diagnostics) {
        const fs::path file = each.place.file;
        each.place.file =
            liesInside(file, top) ? name + ":" + file.lexically_relative(top).string() : realPathOf(file).string();
        each.text = replaceAll(each.text, displayPath(top) + "/", name + ":");
    }
    return diagnostics;
}

Revision::Listing Revision::folderAt(const fs::path& real) {
    using enum Repository::Entry::Kind;
    if (real == repository.top)
        return {&repository, &repository.entriesOf(commit)};
    const auto [owner, siblings] = folderAt(real.parent_path());
    const auto entry = siblings == nullptr ? Repository::Entries::const_iterator() : siblings->find(real.filename());
    if (siblings == nullptr || entry == siblings->end())
        return {owner};
    Repository* inner =
        entry->second.kind == Submodule ? owner->submodule(real) : (entry->second.kind == Folder ? owner : nullptr);
    return inner == nullptr ? Listing{owner} : Listing{inner, &inner->entriesOf(entry->second.id)};
}

void Revision::make(const fs::path& real) {
    using enum Repository::Entry::Kind;
    const fs::path here = pathOf(real);
    // Workers may make the same file at once.
    std::error_code failure;
    const auto [owner, siblings] = liesInside(real, repository.top) ? folderAt(real.parent_path()) : Listing();
    if (siblings == nullptr || !siblings->contains(real.filename())) {
        if (isTaken(real) && (owner == nullptr || !owner->tracks(real)))
            fs::create_symlink(real, here, failure);
        else if (fs::is_directory(real, failure))
            fs::create_directory(here, failure);
        else
            return;
    } else if (const Repository::Entry& entry = siblings->at(real.filename()); entry.kind == Link) {
        fs::create_symlink(owner->contentOf(entry, real), here, failure);
    } else if (entry.kind == File) {
        const fs::path content = contents / Hasher().add(entry.id, real.native()).digest().hex();
        if (!isTaken(content))
            writeFileAtomically(content, owner->contentOf(entry, real));
        fs::create_hard_link(content, here, failure);
    } else {
        fs::create_directory(here, failure);
    }
    if (!isTaken(here))
        failToWrite(here, failure.message());
}

void Revision::provide(const fs::path& way, int links) {
    // As many as Linux follows.
    constexpr int mostLinks = 40;
    fs::path real = "/";
    for (auto part = way.begin(); part != way.end() && links <= mostLinks; ++part) {
        if (part->empty() || *part == "." || *part == "..") {
            real = *part == ".." ? real.parent_path() : real;
            continue;
        }
        real /= *part;
        if (!isTaken(pathOf(real)))
            make(real);
        std::error_code absent;
        const fs::file_status status = fs::symlink_status(pathOf(real), absent);
        if (fs::is_symlink(status)) {
            fs::path rest = fs::read_symlink(pathOf(real));
            if (rest.is_relative()) {
                while (++part != way.end())
                    rest /= *part;
                provide(real.parent_path().relative_path() / rest, links + 1);
            }
        }
        if (!fs::is_directory(status))
            return;
    }
}

std::vector<std::string> Revision::pendingNames(const fs::path& folder) {
    std::error_code absent;
    const fs::path real = realPathOf(fs::canonical(folder, absent));
    if (absent || !liesInside(fs::canonical(folder), pathOf(repository.top)))
        return {};
    // Today's names are those of untracked files too. One that the commit lacks turns out absent when it is wanted.
    std::vector<std::string> names = namesIn(real);
    if (const Repository::Entries* entries = folderAt(real).entries)
        std::ranges::move(keysOf(*entries), std::back_inserter(names));
    return names;
}

} // namespace toon
