#pragma once

#include "device/gl/inputs.h"
#include "device/gl/timer.h"

namespace toon::gl {

class GlFrame final : public Frame {
public:
    GlFrame(Store& store, const plan::FramePlan& plan);

    Rendering render() override;
    std::vector<std::uint64_t> countShadedPixels() override;
    [[nodiscard]] double compileMilliseconds() const override;

    /// The meter gets one span for each of spanSteps(). Binding, and the plan's preparations, lie outside the spans.
    void draw(PassMeter* meter = nullptr, std::vector<NonFinite>* probed = nullptr);
    /// The step that each span counts in.
    [[nodiscard]] const std::vector<std::size_t>& spanSteps() const { return spans; }
    [[nodiscard]] std::size_t stepCount() const { return steps; }

    /// The picture of the last draw.
    void copyTo(GLuint framebuffer);

private:
    struct Draw {
        std::shared_ptr<const Program> program;
        plan::DrawState state;
        Inputs inputs;
        VertexArray vertices;
        std::vector<std::shared_ptr<const Buffer>> buffers;
        std::size_t firstIndex = 0;
        GLsizei indexCount = 0;
        GLsizei instances = 1;
    };
    struct Pass {
        /// Less its draws, so that the plan's large buffers can go.
        plan::Pass source;
        std::vector<Draw> draws;
        GLuint framebuffer = 0;
        glm::ivec2 size{0};
        int samples = 1;
        bool startsSpan = false;
    };

    Draw load(Store& store, const plan::Draw& source, const plan::FramePlan& plan);
    void add(Store& store, const plan::Pass& source, const plan::FramePlan& plan);
    GLuint framebufferOver(const std::vector<std::size_t>& colours, std::optional<std::size_t> depth = {});
    void copy(const plan::Copy& copy);
    void prepare(const Pass& pass, const Draw& draw);
    void clear(const Pass& pass) const;

    Place place;
    std::size_t picture;
    std::size_t steps;
    Surfaces targets;
    std::map<std::vector<std::size_t>, Framebuffer> framebuffers;
    std::vector<Pass> passes;
    std::vector<std::size_t> spans;
    /// The draw that was prepared last in this frame.
    const Draw* previous = nullptr;
};

} // namespace toon::gl
