#include "base/limits.h"
#include "scene/formats/gltf_file.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace toon::gltf {
namespace {

template <typename Stored, typename Number>
void convert(const char* from, std::size_t stride, std::size_t components, bool isNormalised, std::span<Number> to) {
    for (std::size_t i = 0; i < to.size(); from += stride) {
        for (std::size_t k = 0; k < components; ++k, ++i) {
            Stored stored;
            std::memcpy(&stored, from + k * sizeof stored, sizeof stored);
            to[i] = isNormalised && std::is_integral_v<Stored>
                        ? Number(std::max(-1.F, float(stored) / float(std::numeric_limits<Stored>::max())))
                        : Number(stored);
        }
    }
}

/// Returns false if the elements do not lie within the bytes, or are of no type that glTF has.
template <typename Number>
bool unpack(std::string_view bytes, std::size_t offset, std::size_t stride, int type, std::size_t components,
            bool isNormalised, std::span<Number> to) {
    const auto element = std::size_t(tinygltf::GetComponentSizeInBytes(std::uint32_t(type))) * components;
    const std::size_t count = to.size() / components;
    stride = stride == 0 ? element : stride;
    if (count > 0 && (offset > bytes.size() || (count - 1) * stride + element > bytes.size() - offset))
        return false;
    const auto as = [&]<typename Stored>(Stored) {
        convert<Stored>(bytes.data() + std::min(offset, bytes.size()), stride, components, isNormalised, to);
        return true;
    };
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in the type that they pass.
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return std::is_same_v<Number, float> && as(std::int8_t());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return as(std::uint8_t());
    case TINYGLTF_COMPONENT_TYPE_SHORT: return std::is_same_v<Number, float> && as(std::int16_t());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return as(std::uint16_t());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return as(std::uint32_t());
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return std::is_same_v<Number, float> && as(float());
    default: return false;
    }
    // NOLINTEND(bugprone-branch-clone)
}

/// The library asserts what the extension's specification demands of the stride, so that is checked first.
bool decodeMeshopt(const Data& packing, std::string_view from, std::size_t count, std::size_t stride, char* to) {
    const std::string mode = packing["mode"].text();
    const std::string filter = packing["filter"].text();
    const auto* bytes = reinterpret_cast<const unsigned char*>(from.data());
    if (mode != "ATTRIBUTES") {
        int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeIndexSequence;
        if (mode == "TRIANGLES")
            decode = meshopt_decodeIndexBuffer;
        return (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0) &&
               decode(to, count, stride, bytes, from.size()) == 0;
    }
    if (stride == 0 || stride % 4 != 0 || meshopt_decodeVertexBuffer(to, count, stride, bytes, from.size()) != 0)
        return false;
    if (filter == "OCTAHEDRAL" && stride <= 8)
        meshopt_decodeFilterOct(to, count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(to, count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(to, count, stride);
    else
        return filter.empty() || filter == "NONE";
    return true;
}

} // namespace

std::string_view File::slice(int buffer, double offset, double length) const {
    const std::string_view bytes = bytesOf(at(json.buffers, buffer, "buffer").data);
    if (offset < 0 || length < 0 || offset + length > double(bytes.size()))
        fail("a view reaches past the end of buffer {}", buffer);
    return bytes.substr(std::size_t(offset), std::size_t(length));
}

std::string_view File::view(int index) {
    const tinygltf::BufferView& source = at(json.bufferViews, index, "buffer view");
    const Data packing(source.extensions, "EXT_meshopt_compression");
    if (!packing)
        return slice(source.buffer, double(source.byteOffset), double(source.byteLength));
    const auto [entry, isNew] = decoded.try_emplace(index);
    if (isNew) {
        const std::string_view from =
            slice(packing["buffer"].index(), packing["byteOffset"].number(0), packing["byteLength"].number(0));
        const auto count = std::size_t(std::max(0, packing["count"].index()));
        const auto stride = std::size_t(std::clamp(packing["byteStride"].index(), 0, 256));
        // No data shrinks by more than about 64 times.
        if (count * stride > 128 * from.size() ||
            !decodeMeshopt(packing, from, count, stride, entry->second.assign(count * stride, '\0').data()))
            fail("buffer view {} is not valid meshopt data", index);
    }
    return entry->second;
}

template <typename Number>
Elements<Number> File::read(int accessor) {
    const tinygltf::Accessor& source = at(json.accessors, accessor, "accessor");
    const auto components = std::size_t(tinygltf::GetNumComponentsInType(std::uint32_t(source.type)));
    const auto check = [&](bool holds) {
        if (!holds)
            fail("accessor {} reaches past its data, or has the wrong type", accessor);
    };
    check(components <= 16 && source.count <= 3 * limits::triangles &&
          (source.bufferView < 0 || source.count * components <= view(source.bufferView).size()));
    Elements<Number> elements{components, std::vector<Number>(source.count * components)};
    if (source.bufferView >= 0)
        check(unpack<Number>(view(source.bufferView), source.byteOffset,
                             json.bufferViews[std::size_t(source.bufferView)].byteStride, source.componentType,
                             components, source.normalized, elements.values));
    if (const auto& sparse = source.sparse; sparse.isSparse) {
        check(sparse.count >= 0 && std::size_t(sparse.count) <= source.count);
        std::vector<std::uint32_t> places(std::size_t(sparse.count));
        std::vector<Number> values(places.size() * components);
        check(unpack<std::uint32_t>(view(sparse.indices.bufferView), std::size_t(sparse.indices.byteOffset), 0,
                                    sparse.indices.componentType, 1, false, places) &&
              unpack<Number>(view(sparse.values.bufferView), std::size_t(sparse.values.byteOffset), 0,
                             source.componentType, components, source.normalized, values));
        for (std::size_t i = 0; i < places.size(); ++i) {
            check(places[i] < source.count);
            std::copy_n(&values[i * components], components, &elements.values[places[i] * components]);
        }
    }
    return elements;
}

template Elements<float> File::read(int);
template Elements<std::uint32_t> File::read(int);

} // namespace toon::gltf
