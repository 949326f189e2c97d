#include "scene/formats/assimp.h"

#include "scene/formats/model_files.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <dlfcn.h>

namespace toon::assimp {
namespace {

void* symbol(const char* name) {
    static void* const library = dlopen(TOONBENCH_ASSIMP, RTLD_LAZY);
    void* address = library == nullptr ? nullptr : dlsym(library, name);
    if (address == nullptr)
        throw Error({}, "reading a model file needs {}, which cannot be loaded", TOONBENCH_ASSIMP);
    return address;
}

} // namespace

#define ASSIMP(function) reinterpret_cast<decltype(&(function))>(symbol(#function))

std::shared_ptr<const aiScene> read(const fs::path& file, unsigned postProcessing) {
    const std::shared_ptr<aiPropertyStore> settings(ASSIMP(aiCreatePropertyStore)(), ASSIMP(aiReleasePropertyStore));
    ASSIMP(aiSetImportPropertyInteger)(settings.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiFileIO files = modelFiles();
    const aiScene* scene = ASSIMP(aiImportFileExWithProperties)(file.c_str(), postProcessing, &files, settings.get());
    std::shared_ptr<const aiScene> owner(scene, ASSIMP(aiReleaseImport));
    if (scene == nullptr || scene->mRootNode == nullptr)
        throw Error({file}, "cannot read the mesh: {}", ASSIMP(aiGetErrorString)());
    return owner;
}

std::optional<aiColor4D> diffuseColour(const aiMaterial& material) {
    aiColor4D colour;
    return ASSIMP(aiGetMaterialColor)(&material, AI_MATKEY_COLOR_DIFFUSE, &colour) == AI_SUCCESS ? std::optional(colour)
                                                                                                 : std::nullopt;
}

std::string nameOf(const aiMaterial& material) {
    aiString name;
    return ASSIMP(aiGetMaterialString)(&material, AI_MATKEY_NAME, &name) == AI_SUCCESS ? name.C_Str() : "default";
}

std::optional<aiString> texturePath(const aiMaterial& material, aiTextureType type) {
    aiString path;
    return ASSIMP(aiGetMaterialString)(&material, AI_MATKEY_TEXTURE(type, 0), &path) == AI_SUCCESS ? std::optional(path)
                                                                                                   : std::nullopt;
}

} // namespace toon::assimp
