#pragma once

#include "device/browser/store.h"

namespace toon::browser {

/// A plan as a list of calls that the page keeps.
class BrowserFrame final : public Frame {
public:
    BrowserFrame(Store& store, const plan::FramePlan& plan);

    Rendering render() override;
    /// WebGL can only tell whether any fragment passed.
    std::vector<std::uint64_t> countShadedPixels() override { return std::vector<std::uint64_t>(steps); }
    [[nodiscard]] double compileMilliseconds() const override;

    /// What the page's `time` takes.
    Object object;
    std::size_t steps;
    /// The step that each span counts in.
    std::vector<std::size_t> spans;
    /// As last timed.
    std::optional<double> seconds;

private:
    struct Unit {
        GLenum kind;
        Object texture;
        Object sampler;
    };
    struct Draw {
        std::shared_ptr<const Program> program;
        Object vertices;
        std::vector<gl::Bindings::Numbers> numbers;
        std::vector<Unit> units;
        std::vector<Object> blocks;
    };

    Draw load(const plan::Draw& source, const plan::FramePlan& plan);
    void checkState(const plan::Pass& pass, const plan::FramePlan& plan) const;
    Object framebufferOver(const std::vector<std::size_t>& colours, std::optional<std::size_t> depth = {});
    Object framebufferOf(const plan::Pass& pass);
    void addPass(const plan::FramePlan& plan, const plan::Pass& pass, std::span<const Draw> draws);
    void addInputs(const Draw& draw);
    void addCopy(const plan::Copy& copy);

    Store& store;
    Calls& calls = store.page.calls;
    Place place;
    Surfaces targets;
    std::set<std::shared_ptr<const Program>> programs;
    std::map<std::vector<std::size_t>, Object> framebuffers;
    /// What the list refers to, which the page must not let go.
    std::vector<Object> held;
    /// The size of each target that a draw reads back. The last is the picture.
    std::vector<glm::ivec2> reads;
    /// The draw whose inputs were added last.
    const Draw* previous = nullptr;
};

} // namespace toon::browser
