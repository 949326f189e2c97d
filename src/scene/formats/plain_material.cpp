#include "scene/formats/formats.h"

namespace toon {

Material plainMaterial(std::string name, const glm::dvec4& srgb, const std::optional<ImageFile>& texture) {
    Material material{std::move(name)};
    if (texture)
        material.textures["baseColorTexture"] = {
            std::make_shared<const ImageFile>(*texture), {.wrap = {Wrap::Repeat, Wrap::Repeat}}, {}, true};
    else
        material.setColour(srgb);
    return material;
}

} // namespace toon
