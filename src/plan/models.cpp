#include "plan/models.h"

#include "base/file_access.h"
#include "scene/import.h"
#include "scene/normals.h"
#include "scene/standard_meshes.h"

#include <glm/gtc/type_ptr.hpp>

namespace toon::plan {
namespace {

template <typename T>
Buffer::Bytes owning(std::vector<T> values) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
    return {bytesOf(*owner), owner};
}

std::string channelOfUvs(int set) {
    return set == 0 ? "uv" : fmt::format("TEXCOORD_{}", set);
}

std::vector<glm::vec2> mapped(const Mesh& mesh, const UvMapping& mapping, bool startsAtTop) {
    std::vector<glm::vec2> uvs = mesh.uvs;
    const Channel* channel = mapping.set == 0 ? nullptr : &mesh.channels.at(channelOfUvs(mapping.set));
    for (std::size_t i = 0; i < uvs.size(); ++i) {
        if (channel != nullptr && channel->components == 2)
            uvs[i] = glm::make_vec2(&channel->values[2 * i]);
        const glm::dvec3 fromTop = mapping.transform * glm::dvec3(uvs[i].x, 1.0 - uvs[i].y, 1);
        uvs[i] = {fromTop.x, startsAtTop ? fromTop.y : 1 - fromTop.y};
    }
    return uvs;
}

Digest keyOf(const Posing& posing, double seconds) {
    const auto& [clip, hidden, morphs, expressions, transform, instances, place] = posing;
    Hasher hash;
    hash.add(clip, clip.empty() ? 0 : seconds, hidden.size(), morphs.size(), bytesOf(std::array{transform}),
             bytesOf(instances));
    for (const std::string& glob : hidden)
        hash.add(glob);
    for (const auto* weights : {&morphs, &expressions}) {
        for (const auto& [name, weight] : *weights)
            hash.add(name, weight);
    }
    return hash.digest();
}

} // namespace

Body::Body(Posed source, Contents names)
    : posed(std::make_shared<const Posed>(std::move(source))), contents(std::move(names)),
      bounds(boundingSphere(posed->mesh)), indices{digestOf(bytesOf(posed->mesh.indices)), [posed = posed] {
                                                       return Buffer::Bytes{bytesOf(posed->mesh.indices), posed};
                                                   }} {
    const Mesh& mesh = posed->mesh;
    const Digest positions = digestOf(bytesOf(mesh.positions));
    const Digest normals = digestOf(bytesOf(mesh.normals));
    const Digest uvs = digestOf(bytesOf(mesh.uvs));
    // What is computed goes by what it is computed from.
    digests = {
        {"position", positions},
        {"normal", normals},
        {"uv", uvs},
        {"color",
         Hasher().add(bytesOf(mesh.colors).size(), digestOf(bytesOf(mesh.colors)), mesh.positions.size()).digest()},
        {"tangent", Hasher().add(digestOf(bytesOf(mesh.tangents)), positions, normals, uvs, indices.digest).digest()},
        {"weldedNormal", Hasher().add(positions, normals, indices.digest).digest()}};
    for (const auto& [name, channel] : mesh.channels)
        digests[name] = digestOf(bytesOf(channel.values));
}

std::optional<VertexInput> Body::input(const std::string& channel) const {
    const auto digest = digests.find(channel);
    if (digest == digests.end())
        return {};
    const auto read = [posed = posed, channel] {
        const Mesh& mesh = posed->mesh;
        const auto stored = [&](const auto& values) { return Buffer::Bytes{bytesOf(values), posed}; };
        if (channel == "position" || channel == "normal")
            return stored(channel == "position" ? mesh.positions : mesh.normals);
        if (channel == "color")
            return mesh.colors.empty() ? owning(std::vector(mesh.positions.size(), glm::vec4(1))) : stored(mesh.colors);
        if (channel == "tangent")
            return mesh.tangents.empty() ? owning(computeTangents(mesh)) : stored(mesh.tangents);
        if (channel == "weldedNormal")
            return owning(weldedNormals(mesh));
        return channel == "uv" ? stored(mesh.uvs) : stored(mesh.channels.at(channel).values);
    };
    const auto own = posed->mesh.channels.find(channel);
    const int components = channel == "uv" ? 2 : (channel == "color" || channel == "tangent" ? 4 : 3);
    return VertexInput{{digest->second, read},
                       own == posed->mesh.channels.end() ? components : int(own->second.components)};
}

std::optional<VertexInput> Body::uvs(const UvMapping& mapping, bool startsAtTop) const {
    std::optional<VertexInput> stored = input(channelOfUvs(mapping.set));
    if (!stored || (mapping.transform == glm::dmat3(1) && !startsAtTop))
        return stored;
    return VertexInput{
        {Hasher().add(stored->buffer.digest, bytesOf(std::array{mapping.transform}), startsAtTop).digest(),
         [=, posed = posed] { return owning(mapped(posed->mesh, mapping, startsAtTop)); }},
        2};
}

std::optional<VertexInput> Body::uvDifference(const UvMapping& to, const UvMapping& from, bool startsAtTop) const {
    const std::array ends{uvs(to, startsAtTop), uvs(from, startsAtTop)};
    if (!ends[0] || !ends[1])
        return {};
    const auto read = [=, posed = posed] {
        std::vector<glm::vec2> steps = mapped(posed->mesh, to, startsAtTop);
        std::ranges::transform(steps, mapped(posed->mesh, from, startsAtTop), steps.begin(), std::minus());
        return owning(std::move(steps));
    };
    return VertexInput{{Hasher().add(ends[0]->buffer.digest, ends[1]->buffer.digest).digest(), read}, 2};
}

VertexInput Body::constant(const std::vector<double>& numbers) const {
    const std::size_t count = posed->mesh.positions.size();
    const auto read = [=] {
        std::vector<float> values;
        for (std::size_t i = 0; i < count; ++i)
            values.insert(values.end(), numbers.begin(), numbers.end());
        return owning(std::move(values));
    };
    return {{Hasher().add(count, bytesOf(numbers)).digest(), read}, int(numbers.size())};
}

VertexInput instanceInput(const Part& part, bool isMatrix) {
    std::vector<float> values;
    for (const auto& [matrix, colour] : part.instances.empty() ? std::vector<Instance>(1) : part.instances) {
        const double* first = isMatrix ? glm::value_ptr(matrix) : glm::value_ptr(colour);
        values.insert(values.end(), first, first + (isMatrix ? 16 : 3));
    }
    const Buffer::Bytes bytes = owning(std::move(values));
    return {.buffer = {digestOf(bytes.view), [bytes] { return Buffer::Bytes(bytes); }},
            .components = isMatrix ? 16 : 3,
            .isPerInstance = true};
}

Model loadModel(const MeshSpec& spec) {
    return spec.file.empty() ? standardModel(spec.standard) : importModel(spec.file);
}

template <typename Value>
std::shared_ptr<const Value> Models::fresh(Cache<Stamped<Value>, Digest>& cache, const Digest& key,
                                           const fs::path& folder, const auto& make, const auto& weigh) {
    const auto get = [&] {
        const auto load = [&] {
            const FileLog log;
            Stamped<Value> made{make()};
            for (const std::string& file : std::set(log.files))
                made.stamps[fs::path(file).lexically_relative(folder)] = fileStamp(file);
            return made;
        };
        return cache.get(key, load, [&](const Stamped<Value>& each) { return weigh(each.value); });
    };
    auto found = get();
    if (!std::ranges::all_of(found->stamps,
                             [&](const auto& file) { return fileStamp(folder / file.first) == file.second; })) {
        cache.forget(key);
        found = get();
    }
    return {found, &found->value};
}

std::shared_ptr<const Body> Models::get(const MeshSpec& spec, bool fit, double seconds, Form form) {
    const fs::path folder = spec.file.parent_path();
    const Digest source =
        Hasher().add(spec.file.empty() ? spec.standard : fileStamp(spec.file), spec.file.extension().native()).digest();
    const auto make = [&] {
        const auto model = fresh(
            files, source, folder, [&] { return loadModel(spec); }, std::mem_fn(&Model::bytes));
        // A large model that cannot move is not worth holding twice.
        if (model->clips.empty() && model->bytes() > (16 << 20))
            files.forget(source);
        const std::string name = spec.file.empty() ? spec.standard : displayPath(spec.file);
        return Body(pose(*model, name, spec.posing, seconds, fit && !spec.file.empty(), form), contentsOf(*model));
    };
    return fresh(bodies,
                 Hasher().add(source, keyOf(spec.posing, seconds), fit, form.keepsSkins, form.keepsInstances).digest(),
                 folder, make, [](const Body& body) {
                     return body.posed->mesh.positions.size() * 64 + body.posed->mesh.indices.size() * 4 + (2 << 20);
                 });
}

std::shared_ptr<const Body> Models::fullscreen() {
    static const auto triangle =
        std::make_shared<const Body>(Posed{.mesh = {.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}},
                                                    .normals = std::vector(3, glm::vec3(0, 0, 1)),
                                                    .uvs = {{0, 0}, {2, 0}, {0, 2}},
                                                    .indices = {0, 1, 2}},
                                           .parts = {{.indexCount = 3}},
                                           .materials = {{.name = "default", .isAuthored = false}}});
    return triangle;
}

} // namespace toon::plan
