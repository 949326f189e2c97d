#pragma once

#include "device/device.h"
#include "device/gl/bindings.h"

#include <nlohmann/json_fwd.hpp>

// What a page sends. None of it is trusted: whatever does not fit is an Error.
namespace toon::browser {

struct Description {
    DeviceInfo device;
    std::set<std::string, std::less<>> extensions;
    int largestSide = 0;
    int mostOutputs = 0;
    bool hasTimerQuery = false;
    /// The step of its clock, and what waiting for an idle GPU takes.
    double tickSeconds = 0;
    double fenceSeconds = 0;
};

Description parseDescription(std::string_view json);

struct Linked {
    enum class Stage { None, Vertex, Fragment, Link };

    Stage failed = Stage::None;
    std::string log;
    gl::Interface interface;
    double milliseconds = 0;
};

struct Timed {
    /// The page was hidden, or its timer disturbed.
    bool isVoid = false;
    double nanoseconds = 0;
    /// For each run, the sum over its frames: of each span, or of the whole.
    std::vector<std::vector<double>> runs;
};

/// What the reporting calls of one message returned, by their position.
class Reply {
public:
    explicit Reply(std::string message);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] double number(std::size_t position) const;
    [[nodiscard]] Linked linked(std::size_t position) const;
    [[nodiscard]] Timed timed(std::size_t position) const;

    /// The planes of the data, in the order in which the page read them.
    NonFinite takeNonFinite(glm::ivec2 size);
    Image takeImage(glm::ivec2 size);

    /// The most bytes that one plane takes.
    static std::size_t planeBytes(glm::ivec2 size);

private:
    void takeRuns(std::size_t words, const std::function<void(std::size_t at, std::string_view, std::size_t)>& onRun);

    std::string message;
    std::size_t next = 0;
    std::shared_ptr<const nlohmann::json> results;
};

} // namespace toon::browser
