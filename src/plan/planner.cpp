#include "plan/planner.h"

#include "base/file_access.h"
#include "base/text.h"
#include "plan/fingerprint.h"
#include "plan/passes.h"

#include <algorithm>

namespace toon::plan {

Contents Planner::contentsOf(const Case& source) {
    MeshSpec plain = *source.mesh;
    plain.posing = {};
    return models.get(plain, false, 0)->contents;
}

/// A pattern may be meant for another of the variant's meshes, so those are looked at before it is refused.
void Planner::checkPatterns(const Case& source) {
    const Variant& variant = *source.variant;
    const auto materialsOf = [&](const MeshSpec& mesh) {
        return models.get(mesh, variant.fit, variant.scene.time.value_or(0))->contents.materials;
    };
    const auto check = [&](const std::string& glob, const Place& place) {
        const auto fits = [&](const std::shared_ptr<const MeshSpec>& mesh) {
            return std::ranges::any_of(materialsOf(*mesh),
                                       [&](const std::string& name) { return matchesGlob(name, glob); });
        };
        if (!fits(source.mesh) && std::ranges::none_of(variant.meshes, fits))
            throw Error(place, "{} has no material that matches '{}'{}", source.mesh->name, glob,
                        whatItHas(glob, materialsOf(*source.mesh)));
    };
    for (const PassSpec& pass : variant.passes) {
        for (const PassSpec& changes : pass.materials)
            check(changes.name, changes.place);
        for (const std::string& glob : pass.only.materials)
            check(glob, pass.only.place);
    }
}

FramePlan Planner::build(const Case& source, Facts* facts) {
    const Variant& variant = *source.variant;
    const BodyIn bodyIn = [&](Form form) {
        return models.get(*source.mesh, variant.fit, variant.scene.time.value_or(0), form);
    };
    const std::shared_ptr<const Body> posed = bodyIn({});
    const BodyIn inForm = [&](Form form) { return form.keepsSkins || form.keepsInstances ? bodyIn(form) : posed; };
    checkPatterns(source);
    const Steps steps = stepsOf(variant, *posed, programs);
    if (facts != nullptr) {
        facts->defines = steps.defines;
        for (const auto& shaders : steps.shaders)
            facts->warnings.insert(facts->warnings.end(), shaders->warnings.begin(), shaders->warnings.end());
    }
    FramePlan plan{.place = variant.place, .fault = steps.undeclared};
    NamedTargets named(variant, plan.targets);
    for (const Step& step : steps.steps)
        addStep(plan, named, step,
                [&](glm::ivec2 size) { return drawsOf(step, variant.scene, size, inForm, textures); });
    plan.picture = named.named(std::string(frameTarget)).current;
    if (variant.scene.samples > 1) {
        plan.passes.push_back({.step = plan.stepNames.size(), .resolve = Copy{plan.picture, plan.targets.size()}});
        plan.stepNames.emplace_back("resolve");
        plan.picture = plan.targets.size();
        plan.targets.push_back({.size = variant.scene.size});
    }
    return plan;
}

/// A model that cannot be read stops a plan before it has come to its shaders.
void Planner::noteShaders(const Variant& variant) {
    for (const PassSpec& spec : variant.passes) {
        try {
            programs.get(variant.origin, spec, {});
        } catch (const Error&) {
            // Only the files matter here.
        }
    }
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
        noteShaders(*source.variant);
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
