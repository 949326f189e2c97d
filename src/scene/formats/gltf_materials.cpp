#include "base/text.h"
#include "scene/formats/gltf_parts.h"

#include <cmath>

namespace toon::gltf {
namespace {

UvMapping mappingOf(int set, const Data& transform) {
    const std::vector<double> offset = transform["offset"].numbers({0, 0});
    const std::vector<double> scale = transform["scale"].numbers({1, 1});
    const double cosine = std::cos(transform["rotation"].number(0));
    const double sine = std::sin(transform["rotation"].number(0));
    return {transform["texCoord"] ? transform["texCoord"].index() : set,
            {scale[0] * cosine, -scale[0] * sine, 0, scale[1] * sine, scale[1] * cosine, 0, offset[0], offset[1], 1}};
}

Sampling samplingOf(const tinygltf::Sampler& sampler) {
    const auto wrapOf = [](int mode) {
        return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE
                   ? Wrap::Clamp
                   : (mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat);
    };
    // Where the file leaves the filter open it is trilinear, as in three.js. OpenGL's linear filters are odd numbers.
    const int smaller = sampler.minFilter < 0 ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR : sampler.minFilter;
    using enum Sampling::Mipmaps;
    return {sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST,
            smaller % 2 == 1,
            smaller < TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST
                ? None
                : (smaller < TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR ? Nearest : Linear),
            {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)}};
}

std::string withoutEscapes(std::string uri) {
    for (std::size_t at = uri.find('%'); at != std::string::npos && at + 2 < uri.size(); at = uri.find('%', at + 1)) {
        if (std::isxdigit(static_cast<unsigned char>(uri[at + 1])) != 0 &&
            std::isxdigit(static_cast<unsigned char>(uri[at + 2])) != 0)
            uri.replace(at, 3, 1, char(std::stoi(uri.substr(at + 1, 2), nullptr, 16)));
    }
    return uri;
}

} // namespace

std::shared_ptr<const ImageFile> MaterialReader::image(int index) {
    std::shared_ptr<const ImageFile>& known = images[index];
    if (known)
        return known;
    const tinygltf::Image& source = file.at(file.json.images, index, "image");
    if (source.bufferView < 0 && source.image.empty())
        return known = std::make_shared<const ImageFile>(
                   ImageFile{findTexture(file.path.parent_path(), withoutEscapes(source.uri.substr(0, 1000)))});
    const std::string_view bytes = source.bufferView < 0 ? bytesOf(source.image) : file.view(source.bufferView);
    return known = std::make_shared<const ImageFile>(
               ImageFile{fmt::format("{} (image {})", file.path.native(), index), std::string(bytes), digestOf(bytes)});
}

void MaterialReader::addTexture(Material& material, const std::string& key, int texture, const UvMapping& mapping) {
    if (texture < 0)
        return;
    const tinygltf::Texture& source = file.at(file.json.textures, texture, "texture");
    if (source.source < 0 && !source.extensions.empty())
        file.fail("texture {} has an image only by the extension {}, which toonbench does not read", texture,
                  source.extensions.begin()->first);
    if (source.source >= 0)
        material.textures[key] = {image(source.source),
                                  samplingOf(source.sampler < 0
                                                 ? tinygltf::Sampler()
                                                 : file.at(file.json.samplers, source.sampler, "sampler")),
                                  mapping, isSrgbKey(key)};
}

void MaterialReader::addData(Material& material, const std::string& key, const Data& data) {
    const bool isTexture = key.ends_with("Texture") && data["index"];
    if (isTexture)
        addTexture(material, key, data["index"].index(),
                   mappingOf(int(data["texCoord"].number(0)), data["extensions"]["KHR_texture_transform"]));
    if (std::vector<double> numbers = data.numbers(); !numbers.empty())
        material.factors[key] = std::move(numbers);
    if (key.ends_with(".outlineWidthMode"))
        material.factors[key] = {data.text() == "worldCoordinates" ? 1.0
                                                                   : (data.text() == "screenCoordinates" ? 2.0 : 0.0)};
    for (const std::string& member : data.keys()) {
        if (!isTexture || (member != "index" && member != "texCoord" && member != "extensions"))
            addData(material, fmt::format("{}.{}", key, member), data[member]);
    }
}

Material MaterialReader::read(const tinygltf::Material& source, std::size_t index) {
    Material material{source.name.empty() ? fmt::format("material_{}", index) : source.name};
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    material.factors = {{"baseColorFactor", pbr.baseColorFactor},
                        {"metallicFactor", {pbr.metallicFactor}},
                        {"roughnessFactor", {pbr.roughnessFactor}},
                        {"emissiveFactor", source.emissiveFactor},
                        {"normalTexture.scale", {source.normalTexture.scale}},
                        {"occlusionTexture.strength", {source.occlusionTexture.strength}},
                        {"alphaMode", {source.alphaMode == "BLEND" ? 2.0 : double(source.alphaMode == "MASK")}},
                        {"alphaCutoff", {source.alphaCutoff}},
                        {"doubleSided", {double(source.doubleSided)}}};
    const auto add = [&](const char* key, const auto& info) {
        addTexture(material, key, info.index, mappingOf(info.texCoord, Data(info.extensions, "KHR_texture_transform")));
    };
    add("baseColorTexture", pbr.baseColorTexture);
    add("metallicRoughnessTexture", pbr.metallicRoughnessTexture);
    add("normalTexture", source.normalTexture);
    add("occlusionTexture", source.occlusionTexture);
    add("emissiveTexture", source.emissiveTexture);
    for (const auto& [name, data] : source.extensions) {
        material.factors[name] = {1};
        addData(material, name, data);
    }
    addData(material, "extras", source.extras);
    if (material.factors.contains(mtoonKey))
        material.addMToonDefaults();

    // The older workflow has the base colour under another name.
    const std::string glossy = "KHR_materials_pbrSpecularGlossiness";
    if (material.factors.contains(glossy) && !material.textures.contains("baseColorTexture")) {
        material.factors["baseColorFactor"] = Data(source.extensions, glossy)["diffuseFactor"].numbers({1, 1, 1, 1});
        if (material.textures.contains(glossy + ".diffuseTexture"))
            material.textures["baseColorTexture"] = material.textures[glossy + ".diffuseTexture"];
    }
    material.factors["baseColorFactor"].resize(4, 1);
    material.factors["emissiveFactor"].resize(3);
    return material;
}

} // namespace toon::gltf
