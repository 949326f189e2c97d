// The one place that compiles stb. libdeflate replaces its slow, weak compressor.
#include "image/image.h"

#include <libdeflate.h>

#include <cstdlib>

namespace {

unsigned char* compressZlib(const unsigned char* data, int size, int* compressedSize, int level) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(level);
    if (compressor == nullptr)
        return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(compressor, std::size_t(size));
    auto* out = static_cast<unsigned char*>(std::malloc(room));
    if (out != nullptr)
        *compressedSize = int(libdeflate_zlib_compress(compressor, data, std::size_t(size), out, room));
    libdeflate_free_compressor(compressor);
    return out;
}

} // namespace

#define STBI_MALLOC toon::allocateForPixels
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#define STBI_NO_STDIO
#define STBI_NO_GIF
#define STBI_NO_PSD
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_NO_HDR
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STBIW_MALLOC toon::allocateForPixels
#define STBIW_REALLOC std::realloc
#define STBIW_FREE std::free
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compressZlib
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

// stb's settings are globals. Set once before main, they are safe to read from any thread.
[[maybe_unused]] static const bool isConfigured = [] {
    // Undoing row filters is most of the cost of reading a PNG, and "up" is the one that vectorises.
    constexpr int filterUp = 2;
    stbi_write_force_png_filter = filterUp;
    stbi_write_png_compression_level = 9;
    return true;
}();
