#include "scene/formats/model_files.h"

#include "base/file_access.h"

#include <cstdio>

namespace toon {
namespace {

struct OpenFile : aiFile {
    std::FILE* stream = nullptr;
    std::size_t size = 0;
};

OpenFile& self(aiFile* file) {
    return *static_cast<OpenFile*>(file);
}

aiFile* openFile(aiFileIO* /*system*/, const char* path, const char* /*mode*/) {
    want(path);
    std::error_code absent;
    auto file = std::make_unique<OpenFile>();
    file->size = fs::file_size(path, absent);
    if (absent)
        return nullptr;
    file->stream = std::fopen(path, "rb");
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

} // namespace toon
