// OBJ, through tinyobjloader's callbacks, so that faces go straight into meshes and are never held twice.
#include "base/file_access.h"
#include "base/limits.h"
#include "base/text.h"
#include "scene/formats/formats.h"
#include "scene/formats/polygon.h"
#include "scene/import.h"
#include "scene/normals.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <utility>

namespace toon {
namespace {

std::size_t countWords(std::string_view line) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < line.size(); ++i)
        count += line[i] > ' ' && (i == 0 || line[i - 1] <= ' ') ? 1 : 0;
    return count;
}

/// The file a line at a time, as tinyobjloader needs it: with no byte order mark, continued lines or decimal commas.
class Lines : public std::streambuf {
public:
    explicit Lines(const fs::path& file) : in(file, std::ios::binary) {
        std::string head(4096, ' ');
        in.read(head.data(), std::ssize(head));
        lineEnd = contains(head, "\r") && !contains(head, "\n") ? '\r' : '\n';
        in.clear();
        in.seekg(0);
    }

    bool next() {
        line.clear();
        for (bool isContinued = true; isContinued && std::getline(in, piece, lineEnd); ++number) {
            const std::string_view text =
                trim(std::string_view(piece).substr(number == 0 && piece.starts_with("\xEF\xBB\xBF") ? 3 : 0));
            isContinued = text.ends_with('\\') && !text.starts_with('#');
            line.append(text.substr(0, text.size() - (isContinued ? 1 : 0))).push_back(isContinued ? ' ' : '\n');
        }
        if (line.starts_with('v'))
            std::ranges::replace(line, ',', '.');
        return !line.empty();
    }

    std::string line;
    int number = 0;

private:
    int_type underflow() override {
        if (!next())
            return traits_type::eof();
        setg(line.data(), line.data(), line.data() + line.size());
        return traits_type::to_int_type(line.front());
    }

    std::ifstream in;
    std::string piece;
    char lineEnd = '\n';
};

/// Each triangle takes a blank, and those are far quicker to count. So most files need no exact count, and get 0.
std::uint64_t trianglesIfTooMany(const fs::path& file) {
    if (fs::file_size(file) < 2 * limits::triangles)
        return 0;
    std::ifstream in(file, std::ios::binary);
    std::uint64_t blanks = 0;
    for (std::array<char, 1 << 16> block{}; in.read(block.data(), block.size()).gcount() > 0;) {
        std::uint32_t inBlock = 0;
        for (const char letter : block)
            inBlock += letter == ' ' || letter == '\t' ? 1 : 0;
        blanks += inBlock;
    }
    std::uint64_t triangles = 0;
    for (Lines all(file); blanks > limits::triangles && all.next();)
        triangles += all.line.starts_with('f') ? std::max<std::size_t>(countWords(all.line), 3) - 3 : 0;
    return triangles;
}

class ObjReader : public tinyobj::MaterialReader {
public:
    explicit ObjReader(const fs::path& file) : file(file), lines(file) {}

    Model read() {
        checkTriangles(trianglesIfTooMany(file), file);

        tinyobj::callback_t on;
        on.vertex_cb = [](void* self, float x, float y, float z, float) { of(self).addPosition({x, y, z}); };
        on.normal_cb = [](void* self, float x, float y, float z) {
            of(self).normals.push_back(directionOf({x, y, z}));
        };
        on.texcoord_cb = [](void* self, float u, float v, float) { of(self).uvs.emplace_back(u, v); };
        on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            of(self).addFace({corners, std::size_t(count)});
        };
        on.usemtl_cb = [](void* self, const char* name, int) { of(self).use(std::string(trim(name))); };
        on.group_cb = [](void* self, const char** names, int count) { of(self).start(count > 0 ? names[0] : ""); };
        on.object_cb = [](void* self, const char* name) { of(self).start(name); };
        std::istream stream(&lines);
        tinyobj::LoadObjWithCallback(stream, on, this, this);
        start("");
        for (Material& material : model.materials) {
            if (const auto found = library.find(material.name); found != library.end())
                material = found->second;
        }
        return std::move(model);
    }

    /// The name is read from the line again, since tinyobjloader cuts it at each space.
    bool operator()(const std::string& word, std::vector<tinyobj::material_t>* /*materials*/,
                    std::map<std::string, int>* /*indices*/, std::string* /*warning*/,
                    std::string* /*error*/) override {
        fs::path mtl = findTexture(file.parent_path(), std::string(trim(std::string_view(lines.line).substr(6))));
        for (const fs::path& other : {findTexture(file.parent_path(), word), fs::path(file).replace_extension(".mtl")})
            mtl = isFile(mtl) ? mtl : other;
        std::vector<tinyobj::material_t> materials;
        std::map<std::string, int> indices;
        std::string ignored;
        Lines text(mtl);
        std::istream stream(&text);
        tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
        for (const tinyobj::material_t& each : isFile(mtl) ? materials : decltype(materials)()) {
            const std::string name(trim(each.name));
            library[name] =
                plainMaterial(name, {each.diffuse[0], each.diffuse[1], each.diffuse[2], each.dissolve},
                              each.diffuse_texname.empty()
                                  ? std::nullopt
                                  : std::optional(ImageFile{findTexture(file.parent_path(), each.diffuse_texname)}));
        }
        // Told that it failed, tinyobjloader goes on to the line's next library.
        return false;
    }

private:
    /// A vertex of the piece. Those of one position are a list.
    struct Corner {
        int uv = -1;
        int normal = -1;
        std::uint32_t position = 0;
        std::uint32_t next = UINT32_MAX;
    };

    static ObjReader& of(void* self) { return *static_cast<ObjReader*>(self); }

    void addPosition(const glm::vec3& position) {
        if (!std::isfinite(position.x + position.y + position.z))
            throw Error({file, lines.number}, "a vertex position is NaN or infinite");
        positions.push_back(position);
        firstAt.push_back(UINT32_MAX);
        if (countWords(lines.line) < 7)
            return;
        colours.resize(positions.size(), glm::vec4(1));
        char* rest = lines.line.data() + 1;
        for (int i = 0; i < 6; ++i)
            colours.back()[i % 3] = std::strtof(rest, &rest);
    }

    /// From 0; -1 where the face gives none.
    [[nodiscard]] int resolve(int index, std::size_t count, bool isNeeded) const {
        const std::int64_t resolved = index < 0 ? std::int64_t(count) + index : index - 1;
        if (resolved >= 0 && resolved < std::int64_t(count))
            return int(resolved);
        if (isNeeded || (index != 0 && count > 0))
            throw Error({file, lines.number}, "a face names a vertex that does not exist");
        return -1;
    }

    void addFace(std::span<const tinyobj::index_t> given) {
        face.clear();
        for (const tinyobj::index_t& each : given) {
            const auto position = std::uint32_t(resolve(each.vertex_index, positions.size(), true));
            const int uv = resolve(each.texcoord_index, uvs.size(), false);
            const int normal = resolve(each.normal_index, normals.size(), false);
            // A position that hundreds of faces share with normals of their own is not searched to its end.
            std::uint32_t vertex = firstAt[position];
            for (int steps = 0; vertex != UINT32_MAX && (corners[vertex].uv != uv || corners[vertex].normal != normal);
                 ++steps)
                vertex = steps < 32 ? corners[vertex].next : UINT32_MAX;
            if (vertex == UINT32_MAX) {
                vertex = std::uint32_t(corners.size());
                corners.push_back({uv, normal, position, std::exchange(firstAt[position], vertex)});
                piece.positions.push_back(positions[position]);
            }
            face.push_back(vertex);
        }
        addPolygon(piece, face);
    }

    void use(const std::string& name) {
        const auto [entry, isNew] = indexOfMaterial.try_emplace(name, model.materials.size());
        if (isNew)
            model.materials.push_back({name});
        if (entry->second != material)
            start(nodeName);
        material = entry->second;
    }

    /// Ends the piece that has been read, and starts another.
    void start(std::string_view name) {
        piece.uvs.reserve(corners.size());
        piece.normals.reserve(normals.empty() ? 0 : corners.size());
        for (const Corner& corner : corners) {
            firstAt[corner.position] = UINT32_MAX;
            piece.uvs.push_back(corner.uv < 0 ? glm::vec2(0) : uvs[std::size_t(corner.uv)]);
            if (!normals.empty())
                piece.normals.push_back(corner.normal < 0 ? glm::vec3(0) : normals[std::size_t(corner.normal)]);
            if (!colours.empty())
                piece.colors.push_back(corner.position < colours.size() ? colours[corner.position] : glm::vec4(1));
        }
        corners = {};
        mendNormals(piece);
        if (!piece.indices.empty() && piece.normals.empty())
            computeNormals(piece, creaseDegrees);
        if (!piece.indices.empty())
            model.add(nodeName, std::move(piece), material);
        piece = {};
        nodeName = std::string(trim(name));
    }

    const fs::path& file;
    Lines lines;
    Model model{.materials = {{.name = "default", .isAuthored = false}}};
    std::map<std::string, Material> library;
    std::map<std::string, std::size_t> indexOfMaterial;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colours;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;

    std::string nodeName;
    std::size_t material = 0;
    Mesh piece;
    std::vector<Corner> corners;
    std::vector<std::uint32_t> firstAt;
    std::vector<std::uint32_t> face;
};

} // namespace

Model readObj(const fs::path& file) {
    return ObjReader(file).read();
}

} // namespace toon
