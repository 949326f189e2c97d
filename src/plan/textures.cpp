#include "plan/textures.h"

#include "image/codec.h"

#include <glm/common.hpp>

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cstring>

namespace toon::plan {
namespace {

std::vector<Image> layersOf(const TextureSpec& spec) {
    std::vector<Image> layers;
    if (!spec.floats.empty()) {
        const Image& image = layers.emplace_back(4 * spec.width, int(spec.floats.size()) / (4 * spec.width));
        std::memcpy(layers.back().pixels().data(), spec.floats.data(), image.pixels().size_bytes());
    } else if (spec.files.empty()) {
        layers.push_back(rampImage(spec));
    }
    std::ranges::transform(spec.files, std::back_inserter(layers), loadImage);
    return layers;
}

void multiply(Image& srgb, const glm::dvec4& linear) {
    std::array<Pixel, 256> products{};
    for (std::size_t byte = 0; byte < products.size(); ++byte) {
        const glm::dvec4 product =
            glm::convertSRGBToLinear(glm::dvec4(double(byte) / 255)) * glm::clamp(linear, 0.0, 1.0);
        for (int c = 0; c < 4; ++c)
            products[byte][std::size_t(c)] = std::uint8_t(std::lround(255 * glm::convertLinearToSRGB(product)[c]));
    }
    for (Pixel& pixel : srgb.pixels()) {
        for (std::size_t c = 0; c < 4; ++c)
            pixel[c] = products[pixel[c]][c];
    }
}

} // namespace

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

std::shared_ptr<const Texture> Textures::get(Hasher key, Texture form,
                                             const std::function<std::vector<Image>()>& load) {
    Hasher content;
    content.add(form.startsAtBottom, form.isSrgb, form.hasMipmaps, form.floatFormat.value_or(Format::Rgba8));
    const auto make = [&] {
        form.layers = load();
        for (const Image& layer : form.layers)
            content.add(layer.width(), digestOf(bytesOf(layer.pixels())));
        form.digest = content.digest();
        return std::move(form);
    };
    return cache.get(key.add(content.digest()).digest(), make, [](const Texture& texture) {
        return texture.layers.size() * texture.layers.front().pixels().size_bytes() + 65536;
    });
}

Value Textures::valueOf(const Uniform& uniform, bool startsAtBottom) {
    Value value{.numbers = uniform.numbers, .trimmable = uniform.trimmable, .place = uniform.place};
    if (!uniform.texture)
        return value;
    const TextureSpec& spec = *uniform.texture;
    value.sampling.setFilter(spec.filter);
    value.sampling.wrap = {spec.wrap, spec.wrap};
    if (!spec.target.empty())
        return value;
    Texture form{{}, startsAtBottom && spec.floats.empty(), spec.srgb, spec.filter == Filter::Mipmap};
    // Only half floats can be filtered on every device.
    if (!spec.floats.empty())
        form.floatFormat = spec.filter == Filter::Nearest ? Format::Rgba32f : Format::Rgba16f;
    try {
        Hasher key;
        key.add(spec.stepped, spec.width, spec.bands, bytesOf(spec.stops), bytesOf(spec.floats));
        for (const fs::path& file : spec.files) {
            requireExists(file, uniform.place);
            key.add(fileStamp(file));
        }
        value.texture = get(key, std::move(form), [&] { return layersOf(spec); });
    } catch (const Error& error) {
        value.fault = error.diagnostics();
    }
    return value;
}

Value Textures::valueOf(const MaterialTexture& texture, const Uniform& uniform, bool startsAtBottom,
                        std::optional<glm::dvec4> tint) {
    const MaterialRead& read = *uniform.material;
    Value value{.sampling = texture.sampling, .place = uniform.place};
    if (read.filter)
        value.sampling.setFilter(*read.filter);
    if (read.wrap)
        value.sampling.wrap = {*read.wrap, *read.wrap};
    const ImageFile* image = texture.image.get();
    const bool isFile = image != nullptr && image->embedded.empty();
    if (isFile)
        requireExists(image->file, uniform.place);
    Hasher key;
    key.add(image == nullptr ? Digest() : image->digest, isFile ? fileStamp(image->file) : "",
            bytesOf(std::array{tint.value_or(glm::dvec4(1))}));
    const bool hasMipmaps = value.sampling.mipmaps != Sampling::Mipmaps::None;
    value.texture = get(key, {{}, startsAtBottom, read.isSrgb.value_or(texture.isSrgb), hasMipmaps}, [&] {
        std::vector<Image> layers;
        layers.push_back(image == nullptr
                             ? Image(1, 1, {255, 255, 255, 255})
                             : (isFile ? loadImage(image->file) : decodeImage(image->embedded, image->file)));
        if (tint && *tint != glm::dvec4(1))
            multiply(layers.front(), *tint);
        return layers;
    });
    return value;
}

} // namespace toon::plan
