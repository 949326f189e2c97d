#pragma once

#include "base/stopwatch.h"
#include "device/device.h"
#include "device/gl/handle.h"

#include <deque>
#include <optional>
#include <vector>

namespace toon::gl {

/// Brackets the GPU work of a pass. Spans do not nest.
class PassMeter {
public:
    PassMeter() = default;
    PassMeter(const PassMeter&) = delete;
    PassMeter& operator=(const PassMeter&) = delete;
    virtual ~PassMeter() = default;

    virtual void begin() = 0;
    virtual void end() = 0;
};

/// The width of the counter that the method reads; 0 if the device has none.
int counterBits(TimerMethod method);

/// The ticks from `start` to `end` on a counter that wraps. Nothing if time seems to have run backwards.
std::optional<std::uint64_t> ticksBetween(std::uint64_t start, std::uint64_t end, int bits);

/// Times spans of GPU work. Queries come from a pool and are read late, so an unfenced method keeps the GPU fed.
class Timer final : public PassMeter {
public:
    explicit Timer(TimerMethod method);

    void begin() override;
    void end() override;

    /// Nanoseconds for each span since the last call. Nothing if a disjoint event or a bad reading voided them.
    std::optional<std::vector<double>> collect();

private:
    GLuint nextQuery();
    std::optional<std::uint64_t> readOldestQuery();
    void readOldestSpan();

    TimerMethod method;
    int bits;
    std::deque<Query> pending;
    std::vector<Query> idle;
    Stopwatch wall;
    std::vector<double> spans;
    bool isVoid = false;
};

} // namespace toon::gl
