#include "measure/references.h"

#include "base/text.h"
#include "image/codec.h"

namespace toon {
namespace {

bool hasSize(const fs::path& file, glm::ivec2 size) {
    try {
        const Image image = loadImage(file);
        return image.width() == size.x && image.height() == size.y;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

fs::path References::pathOf(const Case& source, const DeviceInfo& device, Qualifiers has) const {
    const glm::ivec2 size = source.variant->scene.size;
    std::vector<std::string> words{has.device ? device.key() : "", has.size ? fmt::format("{}x{}", size.x, size.y) : "",
                                   has.mediump ? "mediump" : ""};
    std::erase(words, "");
    return (words.empty() ? folder : folder / ("@" + join(words, "+"))) / (source.id + ".png");
}

References::Qualifiers References::existing(const Case& source, const DeviceInfo& device) const {
    const bool isResized = source.variant->resizing != Variant::Resizing::None;
    // The size matters most to a picture, and the device least.
    for (int bits = 7; bits > 0; --bits) {
        const Qualifiers has{(bits & 1) != 0, (bits & 4) != 0, (bits & 2) != 0};
        if ((isResized || !has.size) && (isMediump || !has.mediump) && isPresent(pathOf(source, device, has)))
            return has;
    }
    return {};
}

fs::path References::find(const Case& source, const DeviceInfo& device) const {
    return pathOf(source, device, existing(source, device));
}

fs::path References::destination(const Case& source, const DeviceInfo& device, bool forDevice) const {
    Qualifiers has = existing(source, device);
    const fs::path current = pathOf(source, device, has);
    const Variant& variant = *source.variant;
    // A suite that is only ever run with one --size keeps its references in the shared place.
    const bool sharesPlace =
        isPresent(current) ? hasSize(current, variant.scene.size) : variant.resizing == Variant::Resizing::Size;
    has.size = has.size || (variant.resizing != Variant::Resizing::None && !sharesPlace);
    has.device = has.device || forDevice;
    has.mediump = isMediump;
    return pathOf(source, device, has);
}

} // namespace toon
