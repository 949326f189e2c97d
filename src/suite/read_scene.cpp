#include "base/limits.h"
#include "base/text.h"
#include "scene/standard_meshes.h"
#include "suite/readers.h"

#include <algorithm>

namespace toon {
namespace {

void readCamera(const Field& table, Camera& camera) {
    table.read({{"position", [&](const Field& f) { camera.position = f.vector(); }},
                {"target", [&](const Field& f) { camera.target = f.vector(); }},
                {"fov", [&](const Field& f) { camera.fov = f.number(0.01, 179); }},
                {"clip", [&](const Field& f) {
                     camera.clip = {f.numbers(2)[0], f.numbers(2)[1]};
                     if (camera.clip.x <= 0 || camera.clip.y <= camera.clip.x)
                         f.expected("[near, far] with 0 < near < far");
                 }}});
    if (camera.position == camera.target)
        throw Error(table.place(), "the camera's position and target are the same point");
}

glm::dvec3 readDirection(const Field& field) {
    if (field.vector() == glm::dvec3(0))
        field.expected("a vector that is not zero");
    return field.vector();
}

void readShadow(const Field& table, std::optional<Shadow>& given) {
    if (table.isFlag() && !table.flag()) {
        given.reset();
        return;
    }
    Shadow& shadow = given ? *given : given.emplace();
    if (table.isFlag())
        return;
    table.read({{"size", [&](const Field& f) { shadow.size = f.integer(1, limits::imageSide); }},
                {"distance", [&](const Field& f) { shadow.distance = f.number(1e-6, Shadow::clip.y); }},
                {"extent", [&](const Field& f) { shadow.extent = f.number(1e-6); }},
                {"bias", [&](const Field& f) { shadow.bias = f.number(-1, 1); }},
                {"normal_bias", [&](const Field& f) { shadow.normalBias = f.number(); }}});
}

Lamp readLamp(const Field& table) {
    using enum Lamp::Type;
    const auto type = table.find("type");
    if (!type)
        table.expected(R"(a list of lights, each with a `type`: "point", "spot" or "directional")");
    Lamp lamp{type->choice<Lamp::Type>(Lamp::typeNames)};
    glm::dvec3 target(0);
    Field::Readers readers{{"type", skip}, {"color", [&](const Field& f) { lamp.color = f.colour(); }}};
    if (lamp.type == Directional)
        readers.emplace_back("direction", [&](const Field& f) { lamp.direction = glm::normalize(readDirection(f)); });
    else
        readers = readers + Field::Readers{{"position", [&](const Field& f) { lamp.position = f.vector(); }},
                                           {"range", [&](const Field& f) { lamp.range = f.number(0); }}};
    if (lamp.type == Spot)
        readers = readers + Field::Readers{{"target", [&](const Field& f) { target = f.vector(); }},
                                           {"angle", [&](const Field& f) { lamp.angle = f.number(0.001, 90); }},
                                           {"penumbra", [&](const Field& f) { lamp.penumbra = f.number(0, 1); }}};
    table.read(readers);
    if (lamp.type == Spot && lamp.position == target)
        throw Error(table.place(), "the spot light's position and target are the same point");
    if (lamp.type == Spot)
        lamp.direction = glm::normalize(lamp.position - target);
    return lamp;
}

void readLamps(const Field& list, std::vector<Lamp>& lamps) {
    if (list.items().size() > limits::lights)
        list.expected(fmt::format("a list of at most {} lights", limits::lights));
    lamps.clear();
    std::ranges::transform(list.items(), std::back_inserter(lamps), readLamp);
}

Field::Readers posingReaders(Posing& posing) {
    const auto readWeights = [](std::map<std::string, double>& weights) {
        return [&weights](const Field& table) {
            for (const Field& entry : table.entries())
                weights[entry.name()] = entry.number(-100, 100);
        };
    };
    const auto readInstances = [&](const Field& list) {
        for (const Field& item : list.items()) {
            Transform transform;
            Instance& instance = posing.instances.emplace_back();
            item.read(transformReaders(transform) +
                      Field::Readers{{"color", [&](const Field& f) { instance.colour = f.colour(); }}});
            instance.matrix = transform.matrix();
        }
    };
    return transformReaders(posing.transform) +
           Field::Readers{{"animation", [&](const Field& f) { posing.clip = f.text(); }},
                          {"hide", [&](const Field& f) { posing.hidden = f.texts(); }},
                          {"morphs", readWeights(posing.morphs)},
                          {"expressions", readWeights(posing.expressions)},
                          {"instances", readInstances}};
}

void readLight(const Field& table, Light& light) {
    table.read({{"direction", [&](const Field& f) { light.direction = readDirection(f); }},
                {"shadow", [&](const Field& f) { readShadow(f, light.shadow); }},
                {"color", [&](const Field& f) { light.color = f.colour(); }},
                {"ambient", [&](const Field& f) { light.ambient = f.colour(); }}});
}

void readMeshSource(const Field& field, MeshSpec& mesh) {
    const std::string text = field.text();
    const std::vector<std::string>& standard = standardMeshNames();
    if (std::ranges::count(standard, text) > 0) {
        mesh.name = mesh.standard = text;
        return;
    }
    if (!fs::path(text).has_extension())
        throw Error(field.place(), "'{}' is neither a file nor a standard mesh ({}){}", text, join(standard, ", "),
                    didYouMean(text, standard));
    mesh.file = field.existingPath();
    mesh.name = mesh.file.stem();
}

} // namespace

void checkName(std::string_view name, std::string_view what, const Place& place) {
    const auto isForbidden = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' || letter == '/' || letter == '\\';
    };
    if (name.empty() || name.starts_with('.') || name.starts_with('@') || name.size() > limits::nameBytes ||
        std::ranges::any_of(name, isForbidden))
        throw Error(place,
                    "the {} name '{}' becomes a file name, so it must have 1 to {} bytes, no slash or control "
                    "character, and no '.' or '@' at its start",
                    what, name, limits::nameBytes);
}

Field::Readers transformReaders(Transform& transform) {
    return {{"translate", [&](const Field& f) { transform.translate = f.vector(); }},
            {"rotate", [&](const Field& f) { transform.rotate = f.vector(); }},
            {"scale", [&](const Field& f) {
                 transform.scale = f.isNumber() ? glm::dvec3(f.number()) : f.vector();
                 if (transform.scale.x * transform.scale.y * transform.scale.z == 0)
                     f.expected("other than zero on every axis");
             }}};
}

Field::Readers sceneReaders(Scene& scene) {
    return {{"size", [&](const Field& f) { scene.size = f.size(); }},
            {"samples",
             [&](const Field& f) {
                 scene.samples = f.integer(1, 32);
                 if ((scene.samples & (scene.samples - 1)) != 0)
                     f.expected("1, 2, 4, 8, 16 or 32");
             }},
            {"background", [&](const Field& f) { scene.background = f.colour(); }},
            {"camera", [&](const Field& f) { readCamera(f, scene.camera); }},
            {"light", [&](const Field& f) { readLight(f, scene.light); }},
            {"lights", [&](const Field& f) { readLamps(f, scene.lamps); }},
            {"time", [&](const Field& f) { scene.time = f.number(-1e9, 1e9); }},
            {"model", [&](const Field& f) { f.read(transformReaders(scene.model)); }}};
}

Tolerance readTolerance(const Field& table) {
    static constexpr std::array<std::string_view, 3> modes{"toon", "pixels", "exact"};
    Tolerance tolerance;
    table.read({{"mode", [&](const Field& f) { tolerance.mode = f.choice<Tolerance::Mode>(modes); }},
                {"channel", [&](const Field& f) { tolerance.channel = f.integer(0, 255); }},
                {"shift", [&](const Field& f) { tolerance.shift = f.number(0, 16); }},
                {"pixels", [&](const Field& f) { tolerance.pixels = f.integer(0, INT32_MAX); }}});
    const Tolerance::Mode mode = tolerance.modeInForce();
    if ((tolerance.shift && mode != Tolerance::Mode::Toon) || (tolerance.pixels && mode != Tolerance::Mode::Pixels) ||
        (tolerance.channel && mode == Tolerance::Mode::Exact))
        table.expected("of one mode: toon takes channel and shift, pixels takes channel and pixels, exact neither");
    return tolerance;
}

std::vector<std::shared_ptr<const MeshSpec>> readMeshes(const Field& list) {
    std::vector<std::shared_ptr<const MeshSpec>> meshes;
    for (const Field& item : list.items()) {
        MeshSpec mesh{.posing = {.place = item.place()}, .place = item.place()};
        if (item.isTable())
            item.read(Field::Readers{{"mesh", [&](const Field& f) { readMeshSource(f, mesh); }},
                                     {"name", [&](const Field& f) { mesh.name = f.text(); }}} +
                      posingReaders(mesh.posing));
        else
            readMeshSource(item, mesh);
        if (mesh.file.empty() && mesh.standard.empty())
            throw Error(item.place(), "this mesh needs `mesh = \"NAME or FILE\"`");
        checkName(mesh.name, "mesh", item.place());
        meshes.push_back(std::make_shared<MeshSpec>(std::move(mesh)));
    }
    if (meshes.empty())
        list.expected("a list of one mesh or more");
    return meshes;
}

std::vector<std::shared_ptr<const MeshSpec>> standardMeshes(const Place& place) {
    std::vector<std::shared_ptr<const MeshSpec>> meshes;
    for (const std::string& name : standardMeshNames()) {
        if (name != "dense" && name != "figure")
            meshes.push_back(std::make_shared<MeshSpec>(MeshSpec{.name = name, .standard = name, .place = place}));
    }
    return meshes;
}

} // namespace toon
