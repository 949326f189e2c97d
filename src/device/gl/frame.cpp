#include "device/gl/frame.h"

#include "device/gl/draw_state.h"
#include "device/gl/readback.h"

#include <glm/gtc/type_ptr.hpp>

namespace toon::gl {
namespace {

class SampleCounter final : public PassMeter {
public:
    void begin() override { glBeginQuery(GL_SAMPLES_PASSED, queries.emplace_back(Query::create()).id()); }
    void end() override { glEndQuery(GL_SAMPLES_PASSED); }

    [[nodiscard]] std::uint64_t count(std::size_t span) const {
        GLuint64 samples = 0;
        glGetQueryObjectui64v(queries[span].id(), GL_QUERY_RESULT, &samples);
        return samples;
    }

private:
    std::vector<Query> queries;
};

} // namespace

GlFrame::GlFrame(Store& store, const plan::FramePlan& plan)
    : place(plan.place), picture(plan.picture), steps(plan.stepNames.size()) {
    // A shader that is wrong everywhere is reported before anything that only this device lacks.
    std::vector<std::shared_ptr<const Program>> compiled;
    for (const plan::Pass& pass : plan.passes) {
        for (const plan::Draw& each : pass.draws)
            compiled.push_back(store.program(each));
    }
    if (!plan.fault.empty())
        throw Error(plan.fault);
    targets = store.surfacesFor(plan);
    for (const plan::Pass& pass : plan.passes)
        add(store, pass, plan);
    framebufferOver({picture});
    throwIfFailed(place, "preparing the case");
}

GlFrame::Draw GlFrame::load(Store& store, const plan::Draw& source, const plan::FramePlan& plan) {
    const auto program = store.program(source);
    Draw draw{program,
              source.state,
              Inputs(store, *program, source, plan, targets),
              VertexArray::create(),
              {},
              source.firstIndex,
              GLsizei(source.indexCount),
              source.instances};
    glBindVertexArray(draw.vertices.id());
    draw.buffers.push_back(store.bind(GL_ELEMENT_ARRAY_BUFFER, source.geometry->indices));
    for (const auto& [name, location] : program->attributes) {
        const plan::VertexInput& input = inputFor(name, source);
        draw.buffers.push_back(store.bind(GL_ARRAY_BUFFER, input.buffer));
        for (const auto& [column, components, stride, offset] : pointersTo(input, location)) {
            glEnableVertexAttribArray(column);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
            const auto* start = reinterpret_cast<const void*>(offset);
            glVertexAttribPointer(column, components, GL_FLOAT, GL_FALSE, stride, start);
            // zink on SwiftShader has no divisors at all, and refuses even one of 0.
            if (input.isPerInstance)
                glVertexAttribDivisor(column, 1);
        }
    }
    return draw;
}

void GlFrame::add(Store& store, const plan::Pass& source, const plan::FramePlan& plan) {
    Pass pass{.source = source};
    pass.source.draws.clear();
    for (const plan::Draw& each : source.draws)
        pass.draws.push_back(load(store, each, plan));
    if (!source.colours.empty() || source.depth) {
        std::vector<std::size_t> colours;
        std::ranges::transform(source.colours, std::back_inserter(colours), &plan::Output::target);
        pass.framebuffer = framebufferOver(colours, source.depth);
        const Surface& any = *targets[source.depth ? *source.depth : colours.front()];
        pass.size = any.size;
        pass.samples = any.samples;
    }
    std::vector<plan::Copy> copies = source.preparation;
    if (source.resolve)
        copies.push_back(*source.resolve);
    for (const plan::Copy& each : copies) {
        framebufferOver({each.from});
        framebufferOver({each.to});
    }
    pass.startsSpan = plan::startsSpan(plan, source);
    if (pass.startsSpan)
        spans.push_back(source.step);
    passes.push_back(std::move(pass));
}

GLuint GlFrame::framebufferOver(const std::vector<std::size_t>& colours, std::optional<std::size_t> depth) {
    std::vector<std::size_t> key = colours;
    key.push_back(depth.value_or(SIZE_MAX));
    Framebuffer& framebuffer = framebuffers[key];
    if (framebuffer.id() == 0) {
        std::vector<const Surface*> surfaces(colours.size());
        std::ranges::transform(colours, surfaces.begin(), [&](std::size_t index) { return targets[index].get(); });
        framebuffer = createFramebuffer(surfaces, depth ? targets[*depth].get() : nullptr, place);
    }
    return framebuffer.id();
}

void GlFrame::copy(const plan::Copy& copy) {
    blit(framebufferOver({copy.from}), framebufferOver({copy.to}), targets[copy.from]->size);
}

void GlFrame::prepare(const Pass& pass, const Draw& draw) {
    const bool isSameProgram = previous != nullptr && previous->program == draw.program;
    glUseProgram(draw.program->handle.id());
    glBindVertexArray(draw.vertices.id());
    applyState(draw.state, pass.source.depth.has_value());
    draw.inputs.apply(isSameProgram ? &previous->inputs : nullptr);
    previous = &draw;
}

void GlFrame::clear(const Pass& pass) const {
    const std::vector<plan::Output>& colours = pass.source.colours;
    if (!pass.source.clearsDepth &&
        std::ranges::none_of(colours, [](const auto& each) { return each.clear.has_value(); }))
        return;
    // The masks hold for clearing too.
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(255);
    for (std::size_t i = 0; i < colours.size(); ++i) {
        if (colours[i].clear)
            glClearBufferfv(GL_COLOR, GLint(i), glm::value_ptr(*colours[i].clear));
    }
    if (pass.source.clearsDepth)
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    if (!pass.draws.empty())
        applyState(pass.draws.front().state, pass.source.depth.has_value());
}

void GlFrame::draw(PassMeter* meter, std::vector<NonFinite>* probed) {
    previous = nullptr;
    for (const Pass& pass : passes) {
        if (meter != nullptr && pass.startsSpan && &pass != passes.data())
            meter->end();
        for (const plan::Copy& each : pass.source.preparation)
            copy(each);
        if (pass.framebuffer != 0) {
            glBindFramebuffer(GL_FRAMEBUFFER, pass.framebuffer);
            glViewport(0, 0, pass.size.x, pass.size.y);
        }
        if (!pass.draws.empty())
            prepare(pass, pass.draws.front());
        if (meter != nullptr && pass.startsSpan)
            meter->begin();
        clear(pass);
        for (const Draw& each : pass.draws) {
            if (&each != previous)
                prepare(pass, each);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
            const auto* offset = reinterpret_cast<const void*>(each.firstIndex * 4);
            glDrawElementsInstanced(GL_TRIANGLES, each.indexCount, GL_UNSIGNED_INT, offset, each.instances);
        }
        if (pass.source.resolve)
            copy(*pass.source.resolve);
        for (std::size_t i = 0; probed != nullptr && i < pass.source.probes.size(); ++i) {
            const auto [target, channels] = pass.source.probes[i];
            glBindFramebuffer(GL_FRAMEBUFFER, framebufferOver({target}));
            readFloatPixels(targets[target]->size, channels, probed->emplace_back());
        }
    }
    if (meter != nullptr)
        meter->end();
}

Rendering GlFrame::render() {
    Rendering rendering;
    draw(nullptr, &rendering.nonFinite);
    const Surface& last = *targets[picture];
    NonFinite& found = rendering.nonFinite.emplace_back();
    glBindFramebuffer(GL_FRAMEBUFFER, framebufferOver({picture}));
    rendering.image = last.format == Format::Rgba8 ? readPixels(last.size) : readFloatPixels(last.size, 4, found);
    throwIfFailed(place, "drawing the case");
    return rendering;
}

std::vector<std::uint64_t> GlFrame::countShadedPixels() {
    std::vector<std::uint64_t> counts(steps);
    if (isEs())
        return counts;
    SampleCounter counter;
    draw(&counter);
    std::size_t span = 0;
    for (const Pass& pass : passes) {
        span += pass.startsSpan ? 1 : 0;
        if (pass.startsSpan && !pass.draws.empty())
            counts[pass.source.step] += counter.count(span - 1) / std::uint64_t(pass.samples);
    }
    throwIfFailed(place, "drawing the case");
    return counts;
}

double GlFrame::compileMilliseconds() const {
    std::set<const Program*> programs;
    double total = 0;
    for (const Pass& pass : passes) {
        for (const Draw& each : pass.draws)
            total += programs.insert(each.program.get()).second ? each.program->compileMilliseconds : 0;
    }
    return total;
}

void GlFrame::copyTo(GLuint framebuffer) {
    blit(framebufferOver({picture}), framebuffer, targets[picture]->size);
}

} // namespace toon::gl
