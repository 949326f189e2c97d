#pragma once

#include "base/files.h"
#include "image/image.h"

namespace toon {

/// The bytes of an image file whose header is sound and within the size limit.
std::string readImageFile(const fs::path& file);

/// PNG in any of its forms, JPEG, TGA or BMP. `name` is for messages.
Image decodeImage(std::string_view bytes, const fs::path& name);

Image loadImage(const fs::path& file);

/// What toonbench writes into a PNG's standard text chunks. It is the proof that a file is toonbench's to replace.
struct PngLabel {
    /// The renderer and its version.
    std::string renderer;
    /// The id of the case that it shows, or "difference map".
    std::string subject;
    /// For a reference: its suite file, from the folder of references.
    std::string suite;
};
constexpr std::string_view differenceMapSubject = "difference map";

std::string encodePng(const Image& image, const PngLabel& label = {});

/// The same pixels under another label. `png` is intact.
std::string relabelPng(std::string_view png, const PngLabel& label);

/// Empty unless the PNG is exactly as toonbench wrote it. References of release 0.1.0 name only their renderer.
PngLabel labelOf(std::string_view png);

/// Whether this is a PNG whose chunks are all there, each with the right checksum.
bool isIntactPng(std::string_view bytes);

} // namespace toon
