#include "scene/formats/gltf_parts.h"

#include <draco/compression/decode.h>

namespace toon::gltf {

Vertices decodeDraco(File& file, const tinygltf::Primitive& primitive) {
    const Data packing(primitive.extensions, "KHR_draco_mesh_compression");
    const std::string_view bytes = file.view(packing["bufferView"].index());
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        file.fail("buffer view {} is not valid Draco data: {}", packing["bufferView"].index(),
                  decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();

    Vertices vertices{.indices = std::vector<std::uint32_t>()};
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face))
            vertices.indices->push_back(corner.value());
    }
    for (const auto& [name, accessor] : primitive.attributes) {
        const int id = packing["attributes"][name].index();
        const draco::PointAttribute* stored = id < 0 ? nullptr : mesh.GetAttributeByUniqueId(std::uint32_t(id));
        if (id >= 0 && stored == nullptr)
            file.fail("the Draco data lacks the attribute {}", name);
        if (stored == nullptr)
            continue;
        // It is the accessor that says whether integers are normalised.
        const tinygltf::Accessor& form = file.at(file.json.accessors, accessor, "accessor");
        const bool isSigned =
            form.componentType == TINYGLTF_COMPONENT_TYPE_BYTE || form.componentType == TINYGLTF_COMPONENT_TYPE_SHORT;
        const int bits = 8 * tinygltf::GetComponentSizeInBytes(std::uint32_t(form.componentType)) - int(isSigned);
        const float unit = form.normalized && !stored->normalized() ? std::ldexp(1.F, bits) - 1 : 1;
        Elements<float>& elements = vertices.attributes[name];
        elements.components = std::size_t(stored->num_components());
        elements.values.resize(elements.components * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            stored->ConvertValue(stored->mapped_index(point), &elements.values[point.value() * elements.components]);
        for (float& value : elements.values)
            value /= unit;
    }
    return vertices;
}

} // namespace toon::gltf
