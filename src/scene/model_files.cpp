#include "scene/model_files.h"

#include "base/file_access.h"
#include "base/limits.h"
#include "base/text.h"

#include <cstdio>

namespace toon {
namespace {

constexpr std::string_view vrmDisguise = ".as.glb";

struct OpenFile : aiFile {
    std::FILE* stream = nullptr;
    std::size_t size = 0;
    std::string cleaned;
};

OpenFile& self(aiFile* file) {
    return *static_cast<OpenFile*>(file);
}

std::string cleanLines(std::string text) {
    bool isAtStart = true;
    std::size_t kept = 0;
    for (std::size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
        if (isAtStart && (text[i] == ' ' || text[i] == '\t'))
            continue;
        isAtStart = text[i] == '\n';
        text[kept++] = text[i];
    }
    text.resize(kept);
    return text + "\n";
}

aiFile* openFile(aiFileIO* /*system*/, const char* name, const char* /*mode*/) {
    std::string_view path = name;
    path.remove_suffix(path.ends_with(vrmDisguise) ? vrmDisguise.size() : 0);
    want(path);
    std::error_code absent;
    auto file = std::make_unique<OpenFile>();
    file->size = fs::file_size(path, absent);
    if (absent)
        return nullptr;
    if (const std::string lower = lowercase(path); lower.ends_with(".obj") || lower.ends_with(".mtl")) {
        file->cleaned = cleanLines(readFile(path, limits::meshFileBytes));
        file->size = file->cleaned.size();
        file->stream = fmemopen(file->cleaned.data(), file->size, "rb");
    } else {
        file->stream = std::fopen(std::string(path).c_str(), "rb");
    }
    file->ReadProc = [](aiFile* f, char* out, std::size_t size, std::size_t count) {
        return std::fread(out, size, count, self(f).stream);
    };
    file->TellProc = [](aiFile* f) { return std::size_t(std::ftell(self(f).stream)); };
    file->FileSizeProc = [](aiFile* f) { return self(f).size; };
    // Assimp's origins have the values of C's.
    file->SeekProc = [](aiFile* f, std::size_t offset, aiOrigin origin) {
        return std::fseek(self(f).stream, long(offset), origin) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
    };
    return file->stream == nullptr ? nullptr : file.release();
}

void closeFile(aiFileIO* /*system*/, aiFile* file) {
    const std::unique_ptr<OpenFile> owner(&self(file));
    std::fclose(owner->stream);
}

} // namespace

aiFileIO modelFiles() {
    return {openFile, closeFile, nullptr};
}

std::string nameForAssimp(const fs::path& file) {
    return file.string().append(lowercase(file.extension().string()) == ".vrm" ? vrmDisguise : "");
}

} // namespace toon
