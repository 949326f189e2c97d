#include "device/browser/frame.h"

#include "device/browser/draw_state.h"

namespace toon::browser {
namespace {

void addUniform(Calls& calls, const Object& location, const gl::UniformType& type, const std::vector<GLuint>& words) {
    using enum gl::UniformType::Base;
    const Data data{type.base == Float ? "Float32Array" : (type.base == Unsigned ? "Uint32Array" : "Int32Array"),
                    bytesOf(words)};
    if (type.columns == 1)
        calls(fmt::format("uniform{}{}v", type.rows, type.base == Float ? "f" : (type.base == Unsigned ? "ui" : "i")),
              location, data);
    else
        calls(fmt::format("uniformMatrix{}fv", type.name.substr(3)), location, false, data);
}

} // namespace

BrowserFrame::BrowserFrame(Store& store, const plan::FramePlan& plan)
    : steps(plan.stepNames.size()), store(store), place(plan.place) {
    // A shader that is wrong everywhere is reported before anything that only this device lacks.
    for (const plan::Pass& pass : plan.passes) {
        for (const plan::Draw& each : pass.draws)
            programs.insert(store.program(*each.program));
    }
    if (!plan.fault.empty())
        throw Error(plan.fault);
    targets = store.surfacesFor(plan);
    std::vector<std::vector<Draw>> draws;
    for (const plan::Pass& pass : plan.passes) {
        checkState(pass, plan);
        draws.emplace_back();
        for (const plan::Draw& each : pass.draws)
            draws.back().push_back(load(each, plan));
    }
    // They are made here, since what the list holds is played again and again.
    for (const plan::Pass& pass : plan.passes) {
        framebufferOf(pass);
        std::vector<plan::Copy> copies = pass.preparation;
        if (pass.resolve)
            copies.push_back(*pass.resolve);
        for (const auto& [from, to] : copies) {
            framebufferOver({from});
            framebufferOver({to});
        }
        for (const plan::Probe& probe : pass.probes)
            framebufferOver({probe.target});
    }
    const Object shown = framebufferOver({plan.picture});
    const Object list = held.emplace_back(store.page.newObject());
    calls.keepList(list, [&] {
        for (std::size_t i = 0; i < plan.passes.size(); ++i)
            addPass(plan, plan.passes[i], draws[i]);
        calls("endSpan");
    });
    previous = nullptr;
    const Surface& picture = *targets[plan.picture];
    reads.push_back(picture.size);
    calls.keep(object = store.page.newObject(), "frame", list, shown, picture.object, picture.size.x, picture.size.y,
               picture.format != Format::Rgba8);

    for (const auto& [key, framebuffer] : framebuffers) {
        calls("bindFramebuffer", GL_FRAMEBUFFER, framebuffer);
        calls.report("checkFramebufferStatus", GL_FRAMEBUFFER);
    }
    const Reply reply = store.page.sendChecked(place, "preparing the case");
    for (std::size_t i = 0; i < framebuffers.size(); ++i) {
        if (reply.number(i) != GL_FRAMEBUFFER_COMPLETE)
            throw Unsupported(place, "this browser's WebGL cannot draw into these target formats");
    }
}

void BrowserFrame::checkState(const plan::Pass& pass, const plan::FramePlan& plan) const {
    const Description& page = store.page.description;
    if (std::ssize(pass.colours) > page.mostOutputs)
        throw Unsupported(place, "this browser's WebGL has at most {} outputs a pass", page.mostOutputs);
    const bool hasFullFloats = std::ranges::any_of(pass.colours, [&](const plan::Output& output) {
        return plan::isFullFloat(plan.targets[output.target].format);
    });
    for (const plan::Draw& draw : pass.draws) {
        if (draw.state.blend && hasFullFloats && !page.extensions.contains("EXT_float_blend"))
            throw Unsupported(place, "this browser's WebGL lacks EXT_float_blend, to blend into a 32-bit float target");
        const auto masksOf = [&](std::size_t face) {
            const Stencil& stencil = (*draw.state.stencil)[face];
            return std::array{stencil.reference, stencil.readMask, stencil.writeMask};
        };
        if (draw.state.stencil && masksOf(0) != masksOf(1))
            throw Unsupported(place, "WebGL has one stencil reference and one pair of masks for both faces");
    }
}

BrowserFrame::Draw BrowserFrame::load(const plan::Draw& source, const plan::FramePlan& plan) {
    Page& page = store.page;
    Draw draw{store.program(*source.program), held.emplace_back(page.create("createVertexArray"))};
    programs.insert(draw.program);
    gl::Bindings bound = gl::bindingsOf(draw.program->interface, source, plan.targets,
                                        {false, page.description.extensions.contains("OES_texture_float_linear")});
    draw.numbers = std::move(bound.numbers);
    for (const auto& [type, value] : bound.units) {
        const Object texture =
            value->target ? targets[*value->target]->object : store.texture(*value->texture, *type, value->place);
        draw.units.push_back(
            {type->textureTarget, held.emplace_back(texture), store.sampler(gl::parametersOf(*value, *type))});
    }
    for (const std::vector<GLuint>& words : bound.blocks) {
        calls("bindBuffer", GL_UNIFORM_BUFFER,
              draw.blocks.emplace_back(held.emplace_back(page.create("createBuffer"))));
        calls("bufferData", GL_UNIFORM_BUFFER, Data{"Uint8Array", bytesOf(words)}, GL_STATIC_DRAW);
    }
    calls("bindVertexArray", draw.vertices);
    held.push_back(store.bind(GL_ELEMENT_ARRAY_BUFFER, source.geometry->indices));
    for (const auto& [name, location] : draw.program->interface.attributes) {
        const plan::VertexInput& input = gl::inputFor(name, source);
        held.push_back(store.bind(GL_ARRAY_BUFFER, input.buffer));
        for (const auto& [column, components, stride, offset] : gl::pointersTo(input, location)) {
            calls("enableVertexAttribArray", column);
            calls("vertexAttribPointer", column, components, GL_FLOAT, false, stride, offset);
            calls("vertexAttribDivisor", column, input.isPerInstance);
        }
    }
    return draw;
}

Object BrowserFrame::framebufferOver(const std::vector<std::size_t>& colours, std::optional<std::size_t> depth) {
    std::vector<std::size_t> key = colours;
    key.push_back(depth.value_or(SIZE_MAX));
    Object& framebuffer = framebuffers[key];
    if (framebuffer)
        return framebuffer;
    framebuffer = store.page.create("createFramebuffer");
    calls("bindFramebuffer", GL_FRAMEBUFFER, framebuffer);
    const auto attach = [&](GLenum point, const Surface& surface) {
        if (surface.samples > 1)
            calls("framebufferRenderbuffer", GL_FRAMEBUFFER, point, GL_RENDERBUFFER, surface.object);
        else
            calls("framebufferTexture2D", GL_FRAMEBUFFER, point, GL_TEXTURE_2D, surface.object, 0);
    };
    std::vector<GLenum> points;
    for (const std::size_t colour : colours)
        attach(points.emplace_back(GL_COLOR_ATTACHMENT0 + GLenum(points.size())), *targets[colour]);
    if (depth)
        attach(gl::attachmentOfDepth(targets[*depth]->format), *targets[*depth]);
    if (points.empty())
        points.push_back(GL_NONE);
    calls("drawBuffers", Data{"Uint32Array", bytesOf(points)});
    calls("readBuffer", points.front());
    return framebuffer;
}

Object BrowserFrame::framebufferOf(const plan::Pass& pass) {
    std::vector<std::size_t> colours;
    std::ranges::transform(pass.colours, std::back_inserter(colours), &plan::Output::target);
    return colours.empty() && !pass.depth ? Object() : framebufferOver(colours, pass.depth);
}

void BrowserFrame::addCopy(const plan::Copy& copy) {
    const glm::ivec2 size = targets[copy.from]->size;
    calls("bindFramebuffer", GL_READ_FRAMEBUFFER, framebufferOver({copy.from}));
    calls("bindFramebuffer", GL_DRAW_FRAMEBUFFER, framebufferOver({copy.to}));
    calls("blitFramebuffer", 0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void BrowserFrame::addInputs(const Draw& draw) {
    const bool isSameProgram = previous != nullptr && previous->program == draw.program;
    calls("useProgram", draw.program->object);
    calls("bindVertexArray", draw.vertices);
    for (std::size_t i = 0; i < draw.numbers.size(); ++i) {
        const auto& [name, type, words] = draw.numbers[i];
        if (!isSameProgram || previous->numbers.at(i).words != words)
            addUniform(calls, draw.program->locations.at(name), *type, words);
    }
    for (std::size_t i = 0; i < draw.blocks.size(); ++i)
        calls("bindBufferBase", GL_UNIFORM_BUFFER, i, draw.blocks[i]);
    for (std::size_t i = 0; i < draw.units.size(); ++i) {
        calls("activeTexture", GL_TEXTURE0 + i);
        calls("bindTexture", draw.units[i].kind, draw.units[i].texture);
        calls("bindSampler", i, draw.units[i].sampler);
    }
    previous = &draw;
}

void BrowserFrame::addPass(const plan::FramePlan& plan, const plan::Pass& pass, std::span<const Draw> draws) {
    const bool startsSpan = plan::startsSpan(plan, pass);
    if (startsSpan && !spans.empty())
        calls("endSpan");
    for (const plan::Copy& each : pass.preparation)
        addCopy(each);
    if (const Object framebuffer = framebufferOf(pass)) {
        const glm::ivec2 size = targets[pass.depth ? *pass.depth : pass.colours.front().target]->size;
        calls("bindFramebuffer", GL_FRAMEBUFFER, framebuffer);
        calls("viewport", 0, 0, size.x, size.y);
    }
    if (!draws.empty())
        addInputs(draws.front());
    if (startsSpan) {
        spans.push_back(pass.step);
        calls("beginSpan");
    }

    // The masks hold for clearing too.
    calls("colorMask", true, true, true, true);
    calls("depthMask", true);
    calls("stencilMask", 255);
    for (std::size_t i = 0; i < pass.colours.size(); ++i) {
        if (const auto& colour = pass.colours[i].clear)
            calls("clearBufferfv", GL_COLOR, i, Data{"Float32Array", bytesOf(std::array{*colour})});
    }
    if (pass.clearsDepth)
        calls("clearBufferfi", GL_DEPTH_STENCIL, 0, 1, 0);

    for (std::size_t i = 0; i < draws.size(); ++i) {
        const plan::Draw& source = pass.draws[i];
        if (i > 0)
            addInputs(draws[i]);
        if (i == 0 || source.state != pass.draws[i - 1].state)
            addState(calls, source.state, pass.depth.has_value());
        calls("drawElementsInstanced", GL_TRIANGLES, source.indexCount, GL_UNSIGNED_INT, 4 * source.firstIndex,
              source.instances);
    }
    if (pass.resolve)
        addCopy(*pass.resolve);
    for (const auto& [target, channels] : pass.probes) {
        const glm::ivec2 size = reads.emplace_back(targets[target]->size);
        calls("probe", framebufferOver({target}), size.x, size.y, channels);
    }
}

Rendering BrowserFrame::render() {
    std::size_t bytes = Reply::planeBytes(reads.back());
    for (const glm::ivec2 size : reads)
        bytes += Reply::planeBytes(size);
    calls("render", object);
    Reply reply = store.page.sendChecked(place, "drawing the case", bytes);
    Rendering rendering;
    for (const glm::ivec2 size : reads)
        rendering.nonFinite.push_back(reply.takeNonFinite(size));
    rendering.image = reply.takeImage(reads.back());
    return rendering;
}

double BrowserFrame::compileMilliseconds() const {
    double total = 0;
    for (const auto& program : programs)
        total += program->milliseconds;
    return total;
}

} // namespace toon::browser
