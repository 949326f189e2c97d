#pragma once

#include "device/gl/device.h"
#include "stats/rounds.h"

namespace toon {

/// One side of the window. It keeps its last good picture when a case can no longer be drawn.
class Pane {
public:
    /// `plan` may throw. The frames of a clip that plays share their times.
    void show(gl::GlDevice& device, const std::function<plan::FramePlan()>& plan, bool isNextFrame);
    void showImage(const fs::path& file);

    /// Draws the case again, and times it.
    void draw(gl::GlDevice& device, TimerMethod method);

    [[nodiscard]] GLuint texture() const { return picture.texture.id(); }
    [[nodiscard]] glm::ivec2 size() const { return picture.size; }
    [[nodiscard]] const std::string& error() const { return fault; }
    /// Each pass's median over the last frames, in nanoseconds.
    [[nodiscard]] std::vector<std::pair<std::string, double>> passTimes() const;

private:
    void resize(glm::ivec2 size);

    std::unique_ptr<gl::GlFrame> frame;
    std::vector<std::string> stepNames;
    gl::Surface picture;
    gl::Framebuffer framebuffer;
    std::deque<PassTimes> recent;
    std::string fault;
};

} // namespace toon
