#include "view/pane.h"

#include "image/codec.h"

namespace toon {

void Pane::resize(glm::ivec2 size) {
    if (picture.texture.id() != 0 && picture.size == size)
        return;
    picture = gl::createSurface({.size = size}, {});
    framebuffer = gl::createFramebuffer(std::array{&std::as_const(picture)}, nullptr, {});
}

void Pane::show(gl::GlDevice& device, const std::function<plan::FramePlan()>& plan, bool isNextFrame) {
    try {
        const plan::FramePlan planned = plan();
        auto next = device.loadGl(planned);
        // The first draw compiles, and is no time to show.
        next->draw();
        resize(planned.targets[planned.picture].size);
        if (std::exchange(stepNames, planned.stepNames) != planned.stepNames || !isNextFrame)
            recent.clear();
        frame = std::move(next);
        fault.clear();
    } catch (const Error& error) {
        fault = error.what();
    }
}

void Pane::showImage(const fs::path& file) {
    frame.reset();
    try {
        Image image = loadImage(file);
        image.flipVertically();
        resize({image.width(), image.height()});
        glBindTexture(GL_TEXTURE_2D, texture());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels().data());
        fault.clear();
    } catch (const Error& error) {
        picture = {};
        fault = error.what();
    }
}

void Pane::draw(gl::GlDevice& device, TimerMethod method) {
    constexpr std::size_t framesKept = 31;
    if (!frame)
        return;
    if (const auto batch = device.time(std::array{FrameRun{frame.get()}}, method, [](std::size_t) {}))
        recent.push_back(batch->runs.front());
    if (recent.size() > framesKept)
        recent.pop_front();
    frame->copyTo(framebuffer.id());
}

std::vector<std::pair<std::string, double>> Pane::passTimes() const {
    std::vector<std::pair<std::string, double>> times;
    if (!frame || recent.empty())
        return times;
    for (const std::string& name : stepNames) {
        std::vector<double> samples;
        samples.reserve(recent.size());
        for (const PassTimes& passes : recent)
            samples.push_back(passes[times.size()]);
        times.emplace_back(name, median(samples));
    }
    return times;
}

} // namespace toon
