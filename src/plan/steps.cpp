#include "plan/steps.h"

#include "base/text.h"
#include "plan/materials.h"

#include <algorithm>

namespace toon::plan {
namespace {

bool readsShadow(const Stages& stages) {
    return std::ranges::any_of(stages.pass.uniforms, [&](const auto& entry) {
        return entry.second.texture && entry.second.texture->target.starts_with("@shadow") && stages.uses(entry.first);
    });
}

class StepFinder {
public:
    StepFinder(const Variant& variant, const Body& body, Programs& programs)
        : variant(variant), body(body), programs(programs) {
        scene.hasShadow = variant.scene.light.shadow.has_value();
        std::ranges::transform(variant.scene.lamps, std::back_inserter(scene.lights), &Lamp::type);
    }

    Steps run() {
        std::vector<Step> casting;
        for (const PassSpec& spec : variant.passes) {
            const std::vector<Step> own = stepsFor(spec);
            const bool needsShadow = std::ranges::any_of(own, [](const Step& step) {
                return std::ranges::any_of(step.parts, [](const auto& part) { return readsShadow(*part.second); });
            });
            if (needsShadow && casting.empty()) {
                PassSpec caster = spec.state.fullscreen
                                      ? PassSpec{.place = spec.place, .dialect = spec.dialect, .include = spec.include}
                                      : spec;
                caster.isCaster = true;
                caster.only = {};
                casting = stepsFor(caster);
            }
            result.steps.insert(result.steps.end(), own.begin(), own.end());
        }
        result.steps.insert(result.steps.begin(), casting.begin(), casting.end());
        // What no part of this mesh needs may still be meant for a shader that another mesh gets.
        if (!checkNames()) {
            translateAll();
            checkNames();
        }
        return std::move(result);
    }

private:
    const Shaders& translated(const PassSpec& spec, const Traits& traits) {
        return **result.shaders.insert(programs.get(variant.origin, spec, traits)).first;
    }

    const Shaders& shadersFor(const PassSpec& spec, const Material& material, Traits traits) {
        const PassSpec own = specFor(spec, material, body.posed->materials);
        traits.isMasked = spec.isCaster && material.alpha() == Material::Alpha::Mask;
        const Shaders& plain = translated(own, traits);
        for (const Stages& stages : plain.passes)
            std::ranges::move(keysOf(uvPlanFor(stages, material).shifts),
                              std::inserter(traits.shifted, traits.shifted.end()));
        return traits.shifted.empty() ? plain : translated(own, traits);
    }

    std::vector<Step> stepsFor(const PassSpec& spec) {
        const Posed& posed = spec.state.fullscreen ? *Models::fullscreen()->posed : *body.posed;
        std::map<std::tuple<std::size_t, std::size_t, bool, bool>, const Shaders*> known;
        std::vector<Step> steps;
        for (std::size_t index = 0; index < posed.parts.size(); ++index) {
            const Part& part = posed.parts[index];
            const Material& material = posed.materials[part.material];
            if (!spec.state.fullscreen &&
                (!draws(spec.only, material) || (!variant.isolated.empty() && material.name != variant.isolated)))
                continue;
            Traits traits = scene;
            traits.joints = part.skin ? posed.skins[*part.skin].size() : 0;
            traits.hasInstances = !part.instances.empty();
            traits.hasInstanceColours =
                std::ranges::any_of(part.instances, [](const Instance& each) { return each.colour != glm::dvec3(1); });
            const Shaders*& shaders =
                known[{part.material, traits.joints, traits.hasInstances, traits.hasInstanceColours}];
            if (shaders == nullptr)
                shaders = &shadersFor(spec, material, traits);
            steps.resize(std::max(steps.size(), shaders->passes.size()));
            for (std::size_t i = 0; i < shaders->passes.size(); ++i) {
                steps[i].lead = steps[i].lead == nullptr ? &shaders->passes[i] : steps[i].lead;
                steps[i].parts.emplace_back(index, &shaders->passes[i]);
            }
        }
        // With nothing to draw it may still have a target to clear.
        if (steps.empty())
            steps.push_back({&translated(spec, scene).passes.front()});
        return steps;
    }

    void translateAll() {
        for (const PassSpec& spec : variant.passes) {
            translated(specFor(spec, {}, body.posed->materials), scene);
            for (const PassSpec& changes : spec.materials) {
                PassSpec changed = spec;
                layOver(changed, changes);
                translated(specFor(changed, {}, body.posed->materials), scene);
            }
        }
    }

    /// Returns whether every uniform and define that the suite sets is known to some shader.
    bool checkNames() {
        const auto isIn = [&](Names Shaders::*names, std::string_view name) {
            return std::ranges::any_of(result.shaders,
                                       [&](const auto& each) { return ((*each).*names).contains(name); });
        };
        const auto hintFor = [&](Names Shaders::*names, std::string_view name) {
            Names all;
            for (const auto& each : result.shaders)
                all.merge(Names((*each).*names));
            return didYouMean(name, {all.begin(), all.end()});
        };
        // What is inherited from a built-in variant may be meant for a pass that the user has replaced.
        const auto isOwn = [&](const Place& place) { return place.file == variant.place.file; };
        result.undeclared.clear();
        result.defines.clear();
        Defines defines;
        for (const PassSpec& spec : variant.passes) {
            defines.merge(allDefines(spec));
            for (const auto& [name, uniform] : allUniforms(spec)) {
                if (const std::string_view root = rootName(name);
                    result.undeclared.empty() && isOwn(uniform.place) && !isIn(&Shaders::settable, root))
                    result.undeclared = {{uniform.place, fmt::format("the shader declares no uniform '{}'{}", root,
                                                                     hintFor(&Shaders::settable, root))}};
            }
        }
        for (const auto& [name, define] : defines) {
            const bool isMentioned = !isOwn(define.place) || isIn(&Shaders::mentioned, name);
            result.defines.push_back(
                {name, define.place, isMentioned, isMentioned ? "" : hintFor(&Shaders::mentioned, name)});
        }
        return result.undeclared.empty() && std::ranges::all_of(result.defines, &DefineUse::isMentioned);
    }

    const Variant& variant;
    const Body& body;
    Programs& programs;
    Traits scene;
    Steps result;
};

} // namespace

Steps stepsOf(const Variant& variant, const Body& body, Programs& programs) {
    return StepFinder(variant, body, programs).run();
}

} // namespace toon::plan
