#include "support/gltf.h"

namespace toon {

Gltf::Gltf() {
    set("",
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Square", "mesh": 0}], "materials": [{"name": "Paint"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}]})");
    add<float>("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    add<float>("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
}

int Gltf::addBytes(const std::string& type, std::string_view bytes, std::size_t count, int componentType) {
    const std::size_t size = type == "SCALAR" ? 1 : (type == "MAT4" ? 16 : std::size_t(type.back() - '0'));
    json["accessors"].push_back({{"bufferView", json["bufferViews"].size()},
                                 {"componentType", componentType},
                                 {"count", count / size},
                                 {"type", type}});
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer.append(bytes).resize((buffer.size() + 3) / 4 * 4);
    return int(json["accessors"].size()) - 1;
}

void Gltf::set(const std::string& pointer, std::string_view text) {
    json[nlohmann::json::json_pointer(pointer)].merge_patch(nlohmann::json::parse(text));
}

std::string Gltf::write(const std::string& name) const {
    nlohmann::json whole = json;
    whole["buffers"] = {{{"uri", name + ".bin"}, {"byteLength", buffer.size()}}};
    writeFile(name + ".bin", buffer);
    writeFile(name, whole.dump());
    return name;
}

} // namespace toon
