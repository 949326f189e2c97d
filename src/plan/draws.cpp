#include "plan/draws.h"

#include "base/text.h"
#include "plan/materials.h"
#include "shader/engine_uniforms.h"
#include "shader/uv_shifts.h"

#include <algorithm>

namespace toon::plan {
namespace {

VertexInput feed(const std::string& name, const InputSpec& source, const Stages& stages, const Body& body,
                 const Part& part, const UvPlan& uvs) {
    const bool startsAtTop = uvStartsAtTop(stages.pass.dialect);
    // glTF puts an underscore before a name of the user's own.
    std::string channel = source.channel.empty() ? uppercase(name) : source.channel;
    for (const std::string& other : {uppercase(channel), "_" + uppercase(channel)})
        channel = body.posed->mesh.channels.contains(other) ? other : channel;

    std::optional<VertexInput> input;
    const auto shift =
        std::ranges::find_if(uvs.shifts, [&](const auto& each) { return shiftInputOf(each.first) == name; });
    if (!source.numbers.empty())
        input = body.constant(source.numbers);
    else if (name.starts_with(shiftInputOf("")))
        input = shift == uvs.shifts.end() ? body.constant({0, 0})
                                          : body.uvDifference(shift->second.first, shift->second.second, startsAtTop);
    else if (channel == "instanceMatrix" || channel == "instanceColor")
        input = instanceInput(part, channel == "instanceMatrix");
    else if (channel == "uv" || channel.starts_with("TEXCOORD_"))
        input = body.uvs(channel == "uv" ? uvs.fed : UvMapping{std::atoi(channel.c_str() + 9)}, startsAtTop);
    else
        input = body.input(channel);
    if (input)
        return *input;
    if (channel == "uv" || shift != uvs.shifts.end())
        return {.fault = {{source.place, fmt::format("the material '{}' has a texture on a UV set that its mesh lacks",
                                                     body.posed->materials[part.material].name)}}};
    std::vector<std::string> names = keysOf(inputsOf(stages.pass));
    names.insert(names.end(), body.contents.channels.begin(), body.contents.channels.end());
    return {
        .fault = {{source.place,
                   source.channel.empty()
                       ? fmt::format(
                             "nothing feeds the vertex input '{}'; give it one of {} under `attributes` in the suite{}",
                             name, join(names, ", "), didYouMean(name, names))
                       : fmt::format("the vertex input '{}' reads {}, which the mesh lacks", name, source.channel)}}};
}

class DrawBuilder {
public:
    DrawBuilder(const Scene& scene, glm::ivec2 size, const BodyIn& bodyIn, Textures& textures)
        : scene(scene), size(size), bodyIn(bodyIn), textures(textures) {}

    struct Item {
        Draw draw;
        std::pair<double, double> order;
        /// Equal where `own` is.
        std::pair<std::size_t, std::size_t> kind;
    };

    Item build(std::size_t index, const Stages& stages) {
        const PassState& state = stages.pass.state;
        const Part& posedPart = bodyOf(stages, {}).posed->parts[index];
        const Form form{stages.bends && posedPart.skin, stages.places && !posedPart.instances.empty()};
        const Body& body = bodyOf(stages, form);
        const Part& part = body.posed->parts[index];
        const Material& material = body.posed->materials[part.material];
        const UvPlan uvs = uvPlanFor(stages, material);

        // Unlike the other two, Cocos shows the inside of a model that is mirrored.
        const bool isMirrored =
            glm::determinant(scene.model.matrix()) < 0 && !state.fullscreen && stages.pass.dialect != Dialect::Cocos;
        Item item{{.program = stages.program,
                   .state = {state.cull, state.clockwiseFront != isMirrored, state.depthTest, state.depthWrite,
                             state.blend, state.stencil, state.colourMask, state.depthBias},
                   .geometry = geometryFor(stages, body, index, uvs),
                   .firstIndex = part.firstIndex,
                   .indexCount = part.indexCount,
                   .instances = form.keepsInstances ? int(part.instances.size()) : 1,
                   .shared = sharedFor(stages),
                   .own = uvs.transforms,
                   .material = material.name},
                  {material.queue(), 0},
                  {SIZE_MAX, SIZE_MAX}};
        for (const auto& [name, uniform] : stages.pass.uniforms) {
            if (!uniform.material || !stages.uses(name))
                continue;
            item.kind.first = part.material;
            item.draw.own[name] = valueFrom(material, body.posed->materials, name, uniform,
                                            !uvStartsAtTop(stages.pass.dialect), textures);
        }
        if (form.keepsSkins)
            add(stages, skinUniforms(stages.pass.dialect, body.posed->skins[item.kind.second = *part.skin]),
                item.draw.own);
        if (material.alpha() == Material::Alpha::Blend)
            item.order.second = (cameraView(scene).view * scene.model.matrix() * glm::dvec4(posedPart.centre, 1)).z;
        return item;
    }

    void add(const Stages& stages, const Uniforms& uniforms, Values& values) {
        for (const auto& [name, uniform] : uniforms) {
            if (!uniform.material && stages.words.contains(rootName(name)))
                values[name] = textures.valueOf(uniform, !uvStartsAtTop(stages.pass.dialect));
        }
    }

private:
    const Body& bodyOf(const Stages& stages, Form form) {
        if (stages.pass.state.fullscreen)
            return *Models::fullscreen();
        std::shared_ptr<const Body>& body = bodies[{form.keepsSkins, form.keepsInstances}];
        body = body ? body : bodyIn(form);
        return *body;
    }

    std::shared_ptr<const Values> sharedFor(const Stages& stages) {
        std::shared_ptr<const Values>& known = shared[&stages];
        if (known)
            return known;
        Uniforms engine = engineUniforms(stages.pass, scene, size, bodyIn({})->bounds);
        if (const auto time = stages.program->declarations.find("time");
            !scene.time && time != stages.program->declarations.end() && time->second.hasInitializer)
            engine.erase("time");
        Values values;
        add(stages, engine, values);
        add(stages, stages.pass.uniforms, values);
        return known = std::make_shared<const Values>(std::move(values));
    }

    std::shared_ptr<const Geometry> geometryFor(const Stages& stages, const Body& body, std::size_t index,
                                                const UvPlan& uvs) {
        const Part& part = body.posed->parts[index];
        const bool isPlain = uvs.fed == UvMapping() && uvs.shifts.empty();
        std::shared_ptr<const Geometry>& known =
            geometries[{&stages, &body, isPlain ? SIZE_MAX : part.material, stages.places ? index : SIZE_MAX}];
        if (known)
            return known;
        Geometry geometry{body.indices};
        for (const auto& [name, source] : stages.inputs)
            geometry.inputs[name] = feed(name, source, stages, body, part, uvs);
        return known = std::make_shared<const Geometry>(std::move(geometry));
    }

    const Scene& scene;
    glm::ivec2 size;
    const BodyIn& bodyIn;
    Textures& textures;
    std::map<std::pair<bool, bool>, std::shared_ptr<const Body>> bodies;
    std::map<const Stages*, std::shared_ptr<const Values>> shared;
    std::map<std::tuple<const Stages*, const Body*, std::size_t, std::size_t>, std::shared_ptr<const Geometry>>
        geometries;
};

} // namespace

std::vector<Draw> drawsOf(const Step& step, const Scene& scene, glm::ivec2 size, const BodyIn& bodyIn,
                          Textures& textures) {
    DrawBuilder builder(scene, size, bodyIn, textures);
    std::vector<DrawBuilder::Item> items;
    for (const auto& [part, stages] : step.parts) {
        if (!stages->pass.isPerLamp)
            items.push_back(builder.build(part, *stages));
        for (const Lamp& lamp : stages->pass.isPerLamp ? scene.lamps : std::vector<Lamp>())
            builder.add(*stages, lampUniforms(stages->pass, lamp),
                        items.emplace_back(builder.build(part, *stages)).draw.own);
        if (stages->pass.isPerLamp)
            items.back().kind = {part, part};
    }
    std::ranges::stable_sort(items, {}, &DrawBuilder::Item::order);

    std::vector<Draw> draws;
    for (std::size_t i = 0; i < items.size(); ++i) {
        Draw& draw = items[i].draw;
        if (i > 0 && items[i].kind == items[i - 1].kind && draw.shared == draws.back().shared &&
            draw.geometry == draws.back().geometry &&
            draw.firstIndex == draws.back().firstIndex + draws.back().indexCount)
            draws.back().indexCount += draw.indexCount;
        else
            draws.push_back(std::move(draw));
    }
    return draws;
}

} // namespace toon::plan
