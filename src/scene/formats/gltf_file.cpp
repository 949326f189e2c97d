#include "scene/formats/gltf_file.h"

#include "base/limits.h"
#include "base/text.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace toon::gltf {
namespace {

const tinygltf::Value nothing;

bool isUnderstood(std::string_view extension) {
    constexpr std::array names{"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_draco_mesh_compression",
                               "KHR_texture_transform", "EXT_mesh_gpu_instancing", "KHR_node_visibility",
                               "KHR_lights_punctual"};
    // What materials say reaches shaders as it is. Lights are the suite's.
    return std::ranges::count(names, extension) > 0 || extension.starts_with("KHR_materials_") ||
           extension.starts_with("KHR_xmp") || extension.starts_with("VRM");
}

/// tinygltf wants data in meshopt's fallback buffer, and a view for Draco's indices. Both get stand-ins.
std::string withStandIns(std::string_view text) {
    nlohmann::json root = nlohmann::json::parse(text);
    for (nlohmann::json& buffer : root["buffers"]) {
        if (contains(buffer["extensions"].dump(), R"("fallback":true)"))
            buffer = {{"byteLength", 3}, {"uri", "data:application/octet-stream;base64,AAAA"}};
    }
    for (nlohmann::json& mesh : root["meshes"]) {
        for (nlohmann::json& primitive : mesh["primitives"]) {
            if (primitive["extensions"].contains("KHR_draco_mesh_compression") && primitive.contains("indices"))
                root["accessors"].at(primitive["indices"].get<std::size_t>()).emplace("bufferView", 0);
        }
    }
    return root.dump();
}

/// tinygltf's values, and the JSON writer, recurse as deep as the text nests.
bool nestsTooDeep(std::string_view json) {
    constexpr int deepest = 256;
    int depth = 0;
    bool isQuoted = false;
    for (std::size_t i = 0; i < json.size() && depth <= deepest; ++i) {
        isQuoted = isQuoted != (json[i] == '"');
        i += json[i] == '\\' ? 1 : 0;
        if (!isQuoted && i < json.size())
            depth += int(json[i] == '[' || json[i] == '{') - int(json[i] == ']' || json[i] == '}');
    }
    return depth > deepest;
}

std::string_view jsonIn(const std::string& bytes) {
    if (!bytes.starts_with("glTF") || bytes.size() < 20)
        return bytes;
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[12], 4);
    return std::string_view(bytes).substr(20, length);
}

void replaceJson(std::string& bytes, std::string json) {
    const std::size_t oldSize = jsonIn(bytes).size();
    if (oldSize == bytes.size()) {
        bytes = std::move(json);
        return;
    }
    json.resize((json.size() + 3) / 4 * 4, ' ');
    bytes.replace(20, oldSize, json);
    const std::array lengths{std::uint32_t(bytes.size()), std::uint32_t(json.size())};
    std::memcpy(&bytes[8], lengths.data(), sizeof lengths);
}

tinygltf::FsCallbacks fileAccess() {
    tinygltf::FsCallbacks access{};
    access.FileExists = [](const std::string& name, void*) { return isFile(name); };
    access.ExpandFilePath = [](const std::string& name, void*) { return name; };
    access.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& name, void*) {
        const std::string bytes = readFile(name, limits::meshFileBytes);
        refuseLfsPointer(bytes, name);
        out->assign(bytes.begin(), bytes.end());
        return true;
    };
    return access;
}

/// An image is decoded only when a shader reads it. Of the three kinds, only one in a data URI has to be kept now.
bool keepImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
               int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0 && image->uri.empty())
        image->image.assign(bytes, bytes + size);
    return true;
}

} // namespace

Data::Data(const tinygltf::ExtensionMap& extensions, const std::string& name)
    : value(extensions.contains(name) ? &extensions.at(name) : &nothing) {}

Data Data::operator[](const std::string& key) const {
    return value->Has(key) ? value->Get(key) : nothing;
}

std::vector<Data> Data::items() const {
    std::vector<Data> all;
    for (std::size_t i = 0; i < value->ArrayLen(); ++i)
        all.emplace_back(value->Get(int(i)));
    return all;
}

std::vector<std::string> Data::keys() const {
    return value->Keys();
}

double Data::number(double otherwise) const {
    return value->IsNumber() ? value->GetNumberAsDouble() : (value->IsBool() ? double(value->Get<bool>()) : otherwise);
}

std::vector<double> Data::numbers(std::vector<double> otherwise) const {
    const std::vector<Data> all = value->IsArray() ? items() : std::vector{*this};
    for (std::size_t i = 0; i < all.size() && !std::isnan(all[i].number(NAN)); ++i) {
        otherwise.resize(std::max(otherwise.size(), i + 1));
        otherwise[i] = all[i].number(0);
    }
    return otherwise;
}

std::string Data::text() const {
    return value->IsString() ? value->Get<std::string>() : "";
}

File::File(fs::path file) : path(std::move(file)) {
    std::string bytes = readFile(path, limits::meshFileBytes);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        fail("the file is UTF-16; save it as UTF-8");
    const std::string_view text = jsonIn(bytes);
    if (nestsTooDeep(text))
        fail("its JSON is nested deeper than the limit of 256");
    try {
        if (contains(text, "_meshopt_compression") || contains(text, "KHR_draco_mesh_compression"))
            replaceJson(bytes, withStandIns(text));
    } catch (const nlohmann::json::exception& error) {
        fail("cannot read the mesh: {}", error.what());
    }

    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(fileAccess());
    loader.SetImageLoader(keepImage, nullptr);
    std::string error;
    std::string warning;
    const std::string folder = fs::absolute(path).parent_path();
    const auto size = unsigned(bytes.size());
    const bool isRead =
        bytes.starts_with("glTF")
            ? loader.LoadBinaryFromMemory(&json, &error, &warning, reinterpret_cast<const unsigned char*>(bytes.data()),
                                          size, folder)
            : loader.LoadASCIIFromString(&json, &error, &warning, bytes.data(), size, folder);
    for (const std::string& name : json.extensionsRequired) {
        if (!isUnderstood(name))
            fail("the file requires the extension {}, which toonbench does not read; export it without", name);
    }
    if (json.asset.version.starts_with("1."))
        fail("this is glTF {}; export it as glTF 2.0", json.asset.version);
    if (!isRead)
        fail("cannot read the mesh: {}", replaceAll(trim(error.substr(0, 400)), "\n", " "));
}

} // namespace toon::gltf
