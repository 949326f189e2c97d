#pragma once

#include "base/error.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace toon {

namespace fs = std::filesystem;

std::string readFile(const fs::path& file, std::size_t maxBytes);

/// A UTF-8 text file, without its byte order mark and with LF line ends.
std::string readText(const fs::path& file);

/// Refuses the small text file that Git LFS leaves in place of content it has not fetched.
void refuseLfsPointer(std::string_view bytes, const fs::path& file);

[[noreturn]] void failToWrite(const fs::path& file, std::string_view why);

/// Makes the folders on the way. Leaves a partial file on failure, so it suits only scratch folders.
void writeFile(const fs::path& file, std::string_view bytes);

/// Afterwards the file is either wholly new or untouched, even on Ctrl-C or a full disk.
void writeFileAtomically(const fs::path& file, std::string_view bytes);

/// Relative to the working folder when it lies inside it.
std::string displayPath(const fs::path& file);

/// False, rather than an exception, for a name that no file could have.
bool isFile(const fs::path& file);
/// A file or a folder.
bool isPresent(const fs::path& path);
/// Anything has this name, be it a link that leads nowhere.
bool isTaken(const fs::path& name);
/// Both exist and are one file or folder, however they are spelt.
bool isSameFile(const fs::path& a, const fs::path& b);
/// By the spelling alone.
bool liesInside(const fs::path& file, const fs::path& folder);

/// The top of the git work tree that holds the folder, found without running git.
std::optional<fs::path> findWorkTree(const fs::path& folder);

/// Equal for all names of one file, until it is written. Empty if there is no such file.
std::string fileStamp(const fs::path& file);

/// Throws at `place`, with the closest name in the folder, unless the file or folder exists.
void requireExists(const fs::path& file, const Place& place);

/// A new, empty folder that is removed with its owner.
class ScratchFolder {
public:
    explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const fs::path& path() const { return folder; }

private:
    fs::path folder;
};

} // namespace toon
