// Each record is taken apart by a structured binding, so a new member does not compile until it is dealt with here.
#include "plan/fingerprint.h"

#include "shader/pass.h"

#include <cmath>

namespace toon::plan {
namespace {

void add(Hasher& hash, const Value& value) {
    const auto& [numbers, trimmable, texture, target, sampling, place, fault] = value;
    hash.add(numbers.size(), value.isSampled());
    // A float gets only 24 bits of its number, but an integer gets all.
    for (const double number : numbers)
        hash.add(number == std::floor(number) ? number : double(float(number)));
    const auto& [magnifiesLinearly, minifiesLinearly, mipmaps, wrap] = sampling;
    if (value.isSampled())
        hash.add(texture ? texture->digest : Digest(), target.value_or(SIZE_MAX), magnifiesLinearly, minifiesLinearly,
                 mipmaps, bytesOf(wrap));
}

void add(Hasher& hash, const DrawState& state) {
    const auto& [cull, clockwiseFront, depthTest, depthWrite, blend, stencil, colourMask, depthBias] = state;
    hash.add(cull, clockwiseFront, depthTest, depthWrite, bytesOf(colourMask), depthBias.x, depthBias.y);
    toon::add(hash, blend, stencil);
}

void add(Hasher& hash, const Draw& draw) {
    const auto& [program, state, geometry, firstIndex, indexCount, instances, shared, own, material] = draw;
    hash.add(program->tokens, geometry->indices.digest, firstIndex, indexCount, instances);
    add(hash, state);
    for (const auto& [name, input] : geometry->inputs) {
        if (program->used.contains(name))
            hash.add(name, input.buffer.digest, input.components, input.isPerInstance);
    }
    for (const Values* values : {shared.get(), &own}) {
        hash.add(std::string_view());
        if (values == nullptr)
            continue;
        for (const auto& [name, value] : *values) {
            if (program->used.contains(rootName(name)) && draw.find(name) == &value)
                add(hash.add(name), value);
        }
    }
}

void add(Hasher& hash, const Pass& pass) {
    const auto& [step, preparation, colours, depth, clearsDepth, draws, resolve, probes] = pass;
    hash.add(preparation.size(), colours.size(), depth.value_or(SIZE_MAX), clearsDepth, draws.size());
    for (const auto& [from, to] : preparation)
        hash.add(from, to);
    for (const auto& [target, clear] : colours) {
        const glm::vec4 colour = clear.value_or(glm::vec4(0));
        hash.add(target, clear.has_value(), colour.r, colour.g, colour.b, colour.a);
    }
    for (const Draw& draw : draws)
        add(hash, draw);
    hash.add(resolve ? resolve->from : SIZE_MAX, resolve ? resolve->to : SIZE_MAX);
}

} // namespace

Digest fingerprint(const FramePlan& plan) {
    const auto& [targets, passes, picture, stepNames, place, fault] = plan;
    Hasher hash;
    hash.add(targets.size(), passes.size(), picture, fault.empty());
    for (const auto& [format, size, samples] : targets)
        hash.add(format, size.x, size.y, samples);
    for (const Pass& pass : passes)
        add(hash, pass);
    return hash.digest();
}

} // namespace toon::plan
