#include "plan/planner.h"

#include "base/file_access.h"
#include "base/text.h"
#include "plan/fingerprint.h"
#include "plan/targets.h"

#include <cmath>
#include <utility>

namespace toon::plan {
namespace {

/// Feeds each vertex input: by its name, or else by its explicit location.
std::shared_ptr<const Geometry> geometryFor(const Shaders::Stages& stages, const Model& model) {
    const auto& names = attributeNames(stages.pass.dialect);
    Geometry geometry{model.indices};
    for (const auto& [name, declaration] : stages.vertexInputs) {
        VertexInput& input = geometry.inputs[name];
        if (const auto found = names.find(name); found != names.end())
            input = model.input(found->second);
        else if (declaration.location && *declaration.location <= std::size_t(Attribute::WeldedNormal))
            input = model.input(Attribute(*declaration.location));
        else
            input.fault = {
                {declaration.place, fmt::format("the vertex input '{}' is not supported: meshes have {}{}", name,
                                                join(keysOf(names), ", "), didYouMean(name, keysOf(names)))}};
    }
    return std::make_shared<const Geometry>(std::move(geometry));
}

/// Adds one pass of a variant to a plan, once for each of its repeats.
class PassBuilder {
public:
    PassBuilder(FramePlan& plan, NamedTargets& named, Textures& textures, const Shaders::Stages& stages)
        : plan(plan), named(named), textures(textures), stages(stages), source(stages.pass), state(source.state) {}

    void add(const Scene& scene, const Model& subject) {
        const glm::ivec2 size = findOutputs();
        const Model& model = state.fullscreen ? *Models::fullscreen() : subject;
        Values values;
        for (const auto& [name, uniform] : engineUniforms(source, scene, size, subject.bounds)) {
            if (stages.words.contains(rootName(name)))
                values[name] = {.numbers = uniform.numbers};
        }
        for (const auto& [name, uniform] : source.uniforms) {
            if (stages.words.contains(rootName(name)))
                values[name] = valueOf(name, uniform, *model.mesh);
        }
        const std::vector<Draw> draws = drawsOf(model, std::move(values));
        for (int iteration = 0; iteration < state.repeat; ++iteration)
            addRepeat(draws, iteration);
        plan.stepNames.push_back(source.name);
    }

private:
    using Slot = NamedTargets::Slot;

    glm::ivec2 findOutputs() {
        for (const std::string& name : state.outputs)
            outputs.push_back(&named.named(name));
        if (!state.depth.empty())
            depth = &named.named(state.depth);
        else if (state.depthWrite || state.depthTest != DepthTest::Always)
            depth = &named.depthFor(state.outputs.front());
        const glm::ivec2 size = plan.targets[(depth == nullptr ? outputs.front() : depth)->current].size;
        if (std::ranges::any_of(outputs,
                                [&](const Slot* output) { return plan.targets[output->current].size != size; }))
            throw Error(source.place, "the targets of one pass must have one size");
        return size;
    }

    /// A fault is kept in the value, as it counts only if the linked program samples it.
    Value valueOf(const std::string& name, const Uniform& uniform, const Mesh& mesh, const MeshPart* part = nullptr) {
        Value value{.numbers = uniform.numbers, .trimmable = uniform.trimmable, .place = uniform.place};
        if (!uniform.texture)
            return value;
        const TextureSpec& spec = *uniform.texture;
        value.filter = spec.filter;
        value.wrap = spec.wrap;
        const auto isTextured = [](const MeshPart& each) { return !each.textureFile.empty(); };
        try {
            if (!spec.target.empty())
                sampled.emplace_back(name, &readable(spec.target, uniform.place));
            else if (part == nullptr && spec.fromMesh && std::ranges::any_of(mesh.parts, isTextured))
                perPart.push_back(name);
            else if (part == nullptr && spec.files.empty() && spec.stops.empty())
                throw Error(uniform.place,
                            "the mesh has no base colour texture for '{}'; add a `file` or `stops` to stand in", name);
            else
                value.texture = textures.get(spec, !uvStartsAtTop(source.dialect), part, uniform.place);
        } catch (const Error& error) {
            value.fault = error.diagnostics();
        }
        return value;
    }

    Slot& readable(const std::string& name, const Place& place) {
        Slot& slot = named.named(name);
        if (!slot.isWritten)
            throw Error(place, "pass '{}' reads '{}' before any pass has written it", source.name, name);
        if (&slot == depth)
            throw Error(place, "pass '{}' reads its own depth target", source.name);
        if (plan.targets[slot.current].samples > 1)
            throw Error(place, "a frame with MSAA cannot be read; draw into a named target instead");
        return slot;
    }

    std::vector<Draw> drawsOf(const Model& model, Values values) {
        const Draw whole{.program = stages.program,
                         .state = {state.cull, state.clockwiseFront, state.depthTest, state.depthWrite, state.blend},
                         .geometry = geometryFor(stages, model),
                         .indexCount = model.mesh->indices.size(),
                         .shared = std::make_shared<const Values>(std::move(values))};
        if (std::ranges::none_of(perPart, [&](const std::string& name) { return isUsed(name); }))
            return {whole};
        std::vector<Draw> draws;
        for (const MeshPart& part : model.mesh->parts) {
            Draw& draw = draws.emplace_back(whole);
            draw.firstIndex = part.firstIndex;
            draw.indexCount = part.indexCount;
            for (const std::string& name : perPart)
                draw.own[name] = valueOf(name, source.uniforms.at(name), *model.mesh, &part);
        }
        return draws;
    }

    [[nodiscard]] bool isUsed(const std::string& name) const { return stages.program->used.contains(rootName(name)); }

    void addRepeat(const std::vector<Draw>& draws, int iteration) {
        Values own;
        const std::array<std::pair<const char*, double>, 2> counters{
            {{"passIndex", iteration}, {"passStep", std::ldexp(1, std::min(state.repeat - 1 - iteration, 30))}}};
        for (const auto& [name, count] : counters) {
            if (stages.words.contains(name) && !source.uniforms.contains(name))
                own[name] = {.numbers = {count}};
        }
        for (const auto& [name, slot] : sampled)
            (own[name] = *draws.front().find(name)).target = slot->current;

        Pass pass{.step = plan.stepNames.size(), .draws = draws};
        for (Draw& draw : pass.draws)
            draw.own.insert(own.begin(), own.end());
        // A pass that writes every pixel outright needs no copy of what was there.
        const bool overwritesAll = state.fullscreen && !state.blend && depth == nullptr && !stages.mayDiscard;
        for (Slot* output : outputs) {
            if (std::ranges::any_of(sampled,
                                    [&](const auto& input) { return input.second == output && isUsed(input.first); })) {
                const Copy move = named.turn(*output);
                if (!overwritesAll)
                    pass.preparation.push_back(move);
            }
            const bool isNew = !std::exchange(output->isWritten, true);
            pass.colours.push_back({output->current, isNew ? std::optional(output->clear) : std::nullopt});
        }
        if (depth != nullptr) {
            pass.depth = depth->current;
            pass.clearsDepth = !std::exchange(depth->isWritten, true);
        }
        plan.passes.push_back(std::move(pass));
    }

    FramePlan& plan;
    NamedTargets& named;
    Textures& textures;
    const Shaders::Stages& stages;
    const toon::Pass& source;
    const PassState& state;
    std::vector<Slot*> outputs;
    Slot* depth = nullptr;
    /// The uniforms that read a target, and those that read each part's own texture.
    std::vector<std::pair<std::string, const Slot*>> sampled;
    std::vector<std::string> perPart;
};

} // namespace

FramePlan Planner::build(const Case& source, Facts* facts) {
    const Variant& variant = *source.variant;
    const auto translated = shaders.get(source.variant, [&] { return shadersOf(variant.passes, target); });
    FileLog::note(translated->files);
    if (facts != nullptr)
        facts->defines = translated->defines;
    const auto model = models.get(*source.mesh, variant.fit);

    FramePlan plan{.place = variant.place, .fault = translated->undeclared};
    NamedTargets named(variant, plan.targets);
    for (const Shaders::Stages& stages : translated->passes)
        PassBuilder(plan, named, textures, stages).add(variant.scene, *model);
    plan.picture = named.named(std::string(frameTarget)).current;
    if (variant.scene.samples > 1) {
        plan.passes.push_back({.step = plan.stepNames.size(), .resolve = Copy{plan.picture, plan.targets.size()}});
        plan.stepNames.emplace_back("resolve");
        plan.picture = plan.targets.size();
        plan.targets.push_back({.size = variant.scene.size});
    }
    return plan;
}

FramePlan Planner::plan(const Case& source, Facts* facts) {
    if (facts == nullptr)
        return build(source, nullptr);
    FileLog log;
    try {
        FramePlan plan = build(source, facts);
        facts->files = std::move(log.files);
        facts->fingerprint = fingerprint(plan);
        return plan;
    } catch (const Error& error) {
        facts->files = std::move(log.files);
        facts->errors = error.diagnostics();
        throw;
    }
}

Facts Planner::survey(const Case& source) {
    Facts facts;
    try {
        plan(source, &facts);
    } catch (const Error&) {
        // It is among the facts.
    }
    return facts;
}

} // namespace toon::plan
