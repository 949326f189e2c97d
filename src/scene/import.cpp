#include "scene/import.h"

#include "base/limits.h"
#include "base/text.h"
#include "scene/formats/formats.h"

#include <algorithm>
#include <fstream>

namespace toon {

void checkTriangles(std::uint64_t count, const fs::path& file) {
    if (count > limits::triangles)
        throw Error({file}, "the mesh has {} triangles; the limit is {}", grouped(count), grouped(limits::triangles));
}

bool isModelFile(const fs::path& file) {
    constexpr std::array extensions{".gltf", ".glb", ".vrm", ".obj", ".fbx", ".ply", ".stl", ".dae"};
    return std::ranges::count(extensions, lowercase(file.extension().string())) > 0;
}

Model importModel(const fs::path& file) {
    requireExists(file, {});
    if (fs::file_size(file) > limits::meshFileBytes)
        throw Error({file}, "the file is larger than the limit of {} bytes", grouped(limits::meshFileBytes));
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    refuseLfsPointer(start, file);

    const std::string extension = lowercase(file.extension().string());
    if (extension == ".gltf" || extension == ".glb" || extension == ".vrm")
        return readGltf(file);
    if (extension == ".obj")
        return readObj(file);
    // These two say how large they are before Assimp has spent the memory.
    if (const std::size_t at = start.find("element face "); extension == ".ply" && at != std::string::npos)
        checkTriangles(std::strtoull(&start[at + 13], nullptr, 10), file);
    if (extension == ".stl" && !contains(start, "facet") && fs::file_size(file) > 84)
        checkTriangles((fs::file_size(file) - 84) / 50, file);
    return readWithAssimp(file);
}

} // namespace toon
