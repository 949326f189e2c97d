#include "plan/textures.h"

#include "image/codec.h"

#include <glm/common.hpp>

#include <algorithm>

namespace toon::plan {

Image rampImage(const TextureSpec& spec) {
    Image image(spec.width, 1);
    for (int x = 0; x < spec.width; ++x) {
        const double centre = (x + 0.5) / spec.width;
        const double u = spec.bands > 0 ? std::floor(centre * spec.bands) / std::max(1, spec.bands - 1) : centre;
        const auto next = std::ranges::upper_bound(spec.stops, u, {}, &RampStop::position);
        const RampStop& before = next == spec.stops.begin() ? *next : *(next - 1);
        glm::dvec4 colour = before.color;
        if (!spec.stepped && next != spec.stops.begin() && next != spec.stops.end())
            colour = glm::mix(colour, next->color, (u - before.position) / (next->position - before.position));
        for (int c = 0; c < 4; ++c)
            image.at(x, 0)[c] = std::uint8_t(std::lround(255 * std::clamp(colour[c], 0.0, 1.0)));
    }
    return image;
}

std::shared_ptr<const Texture> Textures::get(TextureSpec spec, bool startsAtBottom, const MeshPart* part,
                                             const Place& place) {
    const std::string_view embedded = part == nullptr ? std::string_view() : part->embeddedTexture;
    if (part != nullptr) {
        spec.files.assign(part->textureFile.empty() || !embedded.empty() ? 0 : 1, part->textureFile);
        spec.stops = {{0, part->baseColor}};
        spec.width = 1;
    }
    const bool hasMipmaps = spec.filter == Filter::Mipmap;
    Hasher key;
    key.add(startsAtBottom, spec.srgb, hasMipmaps, spec.stepped, spec.width, spec.bands, bytesOf(spec.stops),
            digestOf(embedded));
    for (const fs::path& file : spec.files) {
        requireExists(file, place);
        key.add(fileStamp(file));
    }
    const auto make = [&] {
        Texture texture{{}, startsAtBottom, spec.srgb, hasMipmaps};
        if (!embedded.empty())
            texture.layers.push_back(decodeImage(embedded, part->textureFile));
        else if (spec.files.empty())
            texture.layers.push_back(rampImage(spec));
        std::ranges::transform(spec.files, std::back_inserter(texture.layers), loadImage);
        Hasher content;
        content.add(startsAtBottom, spec.srgb, hasMipmaps);
        for (const Image& layer : texture.layers)
            content.add(layer.width(), digestOf(bytesOf(layer.pixels())));
        texture.digest = content.digest();
        return texture;
    };
    return cache.get(key.digest(), make, [](const Texture& texture) {
        return texture.layers.size() * texture.layers.front().pixels().size_bytes() + 65536;
    });
}

} // namespace toon::plan
