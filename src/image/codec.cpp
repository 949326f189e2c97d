#include "image/codec.h"

#include "base/limits.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <optional>

namespace toon {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";
constexpr std::array<std::pair<std::string_view, std::string PngLabel::*>, 3> labelChunks{
    {{"tEXtSource\0"sv, &PngLabel::renderer},
     // International text, uncompressed and with no language, since names may be in any script.
     {"iTXttoonbench subject\0\0\0\0\0"sv, &PngLabel::subject},
     {"iTXttoonbench suite\0\0\0\0\0"sv, &PngLabel::suite}}};
constexpr std::size_t endOfHeaderChunk = 33;

const stbi_uc* unsignedBytes(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

std::uint32_t readBigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4))
        value = value << 8 | std::uint8_t(byte);
    return value;
}

std::string bigEndian(std::size_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::uint32_t checksum(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

/// Takes one chunk off `rest` and returns its type and data; nothing when it is cut short or damaged.
std::optional<std::string_view> takeChunk(std::string_view& rest) {
    if (rest.size() < 12 || readBigEndian(rest) > rest.size() - 12)
        return {};
    const std::string_view chunk = rest.substr(4, std::size_t{4} + readBigEndian(rest));
    const std::uint32_t stored = readBigEndian(rest.substr(4 + chunk.size()));
    rest.remove_prefix(chunk.size() + 8);
    return stored == checksum(chunk) ? std::optional(chunk) : std::nullopt;
}

void checkHeader(std::string_view bytes, const fs::path& name) {
    refuseLfsPointer(bytes, name);
    // stb does not look at checksums, and would decode damage into wrong pixels.
    if (bytes.starts_with(pngSignature) && !isIntactPng(bytes))
        throw Error({name}, "this PNG is cut short or damaged");
    int width = 0;
    int height = 0;
    if (bytes.starts_with(pngSignature) && bytes.size() > endOfHeaderChunk) {
        width = int(std::min(readBigEndian(bytes.substr(16)), std::uint32_t{INT32_MAX}));
        height = int(std::min(readBigEndian(bytes.substr(20)), std::uint32_t{INT32_MAX}));
    } else if (stbi_info_from_memory(unsignedBytes(bytes), int(bytes.size()), &width, &height, nullptr) == 0) {
        throw Error({name}, "this is not a PNG, JPEG, TGA or BMP image");
    }
    if (std::max(width, height) > limits::imageSide)
        throw Error({name}, "the image is {}x{}; the limit is {} a side", width, height, limits::imageSide);
}

/// stb reads zeros past the end of its input and reports nothing, so the end is watched from here.
struct WatchedInput {
    std::string_view rest;
    /// stb's own buffer, which it may fill only in part.
    const char* buffer = nullptr;
    bool ranOut = false;

    static int read(void* user, char* out, int size) {
        auto& self = *static_cast<WatchedInput*>(user);
        self.buffer = self.buffer == nullptr ? out : self.buffer;
        const std::size_t count = self.rest.copy(out, std::size_t(size));
        self.ranOut = self.ranOut || (out == self.buffer ? count == 0 : count < std::size_t(size));
        self.rest.remove_prefix(count);
        return int(count);
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<WatchedInput*>(user)->rest;
        rest.remove_prefix(std::min(std::size_t(count), rest.size()));
    }
    static int isAtEnd(void* user) { return int(static_cast<WatchedInput*>(user)->rest.empty()); }
};

} // namespace

std::string readImageFile(const fs::path& file) {
    std::string bytes = readFile(file, limits::imageFileBytes);
    checkHeader(bytes, file);
    return bytes;
}

Image decodeImage(std::string_view bytes, const fs::path& name) {
    checkHeader(bytes, name);
    int width = 0;
    int height = 0;
    WatchedInput input{bytes};
    constexpr stbi_io_callbacks callbacks{WatchedInput::read, WatchedInput::skip, WatchedInput::isAtEnd};
    stbi_uc* pixels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, nullptr, 4);
    Image image = Image::adopt(width, height, pixels);
    if (input.ranOut)
        throw Error({name}, "this image is cut short");
    if (pixels == nullptr)
        throw Error({name}, "cannot decode the image: {}", stbi_failure_reason());
    return image;
}

Image loadImage(const fs::path& file) {
    return decodeImage(readFile(file, limits::imageFileBytes), file);
}

std::string encodePng(const Image& image, const PngLabel& label) {
    std::string png;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), std::size_t(size));
    };
    if (stbi_write_png_to_func(append, &png, image.width(), image.height(), 4, image.pixels().data(), 0) == 0)
        throw std::bad_alloc();
    return relabelPng(png, label);
}

std::string relabelPng(std::string_view png, const PngLabel& label) {
    std::string out(png.substr(0, endOfHeaderChunk));
    const auto append = [&](std::string_view chunk) {
        out.append(bigEndian(chunk.size() - 4)).append(chunk).append(bigEndian(checksum(chunk)));
    };
    for (const auto& [start, text] : labelChunks) {
        if (!(label.*text).empty())
            append(std::string(start) + label.*text);
    }
    png.remove_prefix(endOfHeaderChunk);
    while (const auto chunk = takeChunk(png)) {
        if (std::ranges::none_of(labelChunks, [&](const auto& known) { return chunk->starts_with(known.first); }))
            append(*chunk);
    }
    return out;
}

PngLabel labelOf(std::string_view png) {
    if (!png.starts_with(pngSignature) || png.size() < endOfHeaderChunk)
        return {};
    png.remove_prefix(endOfHeaderChunk);
    PngLabel label;
    auto chunk = takeChunk(png);
    for (const auto& [start, text] : labelChunks) {
        if (chunk && chunk->starts_with(start)) {
            label.*text = chunk->substr(start.size());
            chunk = takeChunk(png);
        }
    }
    // An editor may keep the text of a picture that it paints over, but not this very layout. "Source" is anybody's.
    const bool isUntouched = chunk && chunk->starts_with("IDAT") && takeChunk(png) == "IEND";
    const bool isOurs = !label.subject.empty() || label.renderer.find("; ") != std::string::npos;
    return isUntouched && isOurs ? label : PngLabel();
}

bool isIntactPng(std::string_view bytes) {
    if (!bytes.starts_with(pngSignature))
        return false;
    bytes.remove_prefix(pngSignature.size());
    while (const auto chunk = takeChunk(bytes)) {
        if (*chunk == "IEND")
            return true;
    }
    return false;
}

} // namespace toon
