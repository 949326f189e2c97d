#pragma once

#include "scene/formats/gltf_file.h"

// The readers that make a Model of a File.
namespace toon::gltf {

/// A primitive's vertices, by the attributes' names, and its indices.
struct Vertices {
    std::map<std::string, Elements<float>> attributes;
    std::optional<std::vector<std::uint32_t>> indices;
};

/// What the primitive's KHR_draco_mesh_compression holds.
Vertices decodeDraco(File& file, const tinygltf::Primitive& primitive);

/// How many triangles it will have; none for points and lines.
std::uint64_t countTriangles(const File& file, const tinygltf::Primitive& primitive);

/// A primitive with no material gets the last of `materials`.
Shape readShape(File& file, const tinygltf::Mesh& mesh, std::vector<Material>& materials);

/// Reads each image once, however many materials use it.
class MaterialReader {
public:
    explicit MaterialReader(File& file) : file(file) {}

    Material read(const tinygltf::Material& source, std::size_t index);
    void addTexture(Material& material, const std::string& key, int texture, const UvMapping& mapping);

private:
    void addData(Material& material, const std::string& key, const Data& data);
    std::shared_ptr<const ImageFile> image(int index);

    File& file;
    std::map<int, std::shared_ptr<const ImageFile>> images;
};

/// Turns the MToon and unlit materials of a VRM 0.x into those of 1.0.
void convertVrm0Materials(const File& file, MaterialReader& reader, std::vector<Material>& materials);

/// Of either version, under the names of 1.0.
std::vector<Expression> readExpressions(const File& file, const Model& model);

} // namespace toon::gltf
