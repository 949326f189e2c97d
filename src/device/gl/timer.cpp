#include "device/gl/timer.h"

#include "device/gl/driver.h"

namespace toon::gl {
namespace {

constexpr std::size_t poolSize = 2048;

void stamp(GLuint query) {
    (isEs() ? glQueryCounterEXT : glQueryCounter)(query, GL_TIMESTAMP);
}

/// Reading the flag also clears it.
bool wasDisjoint() {
    return isEs() && GLAD_GL_EXT_disjoint_timer_query != 0 && integer(GL_GPU_DISJOINT_EXT) != 0;
}

} // namespace

int counterBits(TimerMethod method) {
    if (method == TimerMethod::WallClock)
        return 64;
    if (isEs() && GLAD_GL_EXT_disjoint_timer_query == 0)
        return 0;
    GLint bits = 0;
    glGetQueryiv(method == TimerMethod::Elapsed ? GL_TIME_ELAPSED : GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    return glGetError() == GL_NO_ERROR ? bits : 0;
}

std::optional<std::uint64_t> ticksBetween(std::uint64_t start, std::uint64_t end, int bits) {
    const std::uint64_t mask = bits >= 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
    const std::uint64_t ticks = (end - start) & mask;
    return ticks > mask / 2 ? std::nullopt : std::optional(ticks);
}

Timer::Timer(TimerMethod method) : method(method), bits(counterBits(method)) {
    wasDisjoint();
}

GLuint Timer::nextQuery() {
    if (idle.empty())
        idle.push_back(Query::create());
    pending.push_back(std::move(idle.back()));
    idle.pop_back();
    return pending.back().id();
}

void Timer::begin() {
    if (pending.size() >= poolSize)
        readOldestSpan();
    if (isFenced(method))
        glFinish();
    switch (method) {
    case TimerMethod::Elapsed: glBeginQuery(GL_TIME_ELAPSED, nextQuery()); break;
    case TimerMethod::Timestamps: stamp(nextQuery()); break;
    case TimerMethod::FencedTimestamps:
        // llvmpipe replays a query in every tile of its batch and keeps the last, so each stamp needs its own batch.
        stamp(nextQuery());
        glFinish();
        break;
    default: wall = {}; break;
    }
}

void Timer::end() {
    switch (method) {
    case TimerMethod::Elapsed: glEndQuery(GL_TIME_ELAPSED); break;
    case TimerMethod::Timestamps: stamp(nextQuery()); break;
    case TimerMethod::FencedTimestamps:
        glFlush();
        stamp(nextQuery());
        glFinish();
        break;
    default:
        glFinish();
        spans.push_back(wall.nanoseconds());
        break;
    }
}

std::optional<std::uint64_t> Timer::readOldestQuery() {
    // After a reset a query reads as available, but its result is not written.
    GLuint64 value = UINT64_MAX;
    (isEs() ? glGetQueryObjectui64vEXT : glGetQueryObjectui64v)(pending.front().id(), GL_QUERY_RESULT, &value);
    idle.push_back(std::move(pending.front()));
    pending.pop_front();
    return value == UINT64_MAX ? std::nullopt : std::optional(value);
}

void Timer::readOldestSpan() {
    const auto start = method == TimerMethod::Elapsed ? std::optional<std::uint64_t>(0) : readOldestQuery();
    const auto end = readOldestQuery();
    const auto ticks = start && end ? ticksBetween(*start, *end, bits) : std::nullopt;
    isVoid = isVoid || !ticks;
    spans.push_back(double(ticks.value_or(0)));
}

std::optional<std::vector<double>> Timer::collect() {
    while (!pending.empty())
        readOldestSpan();
    throwIfContextLost();
    const bool disjoint = wasDisjoint() && method != TimerMethod::WallClock;
    std::vector<double> result = std::exchange(spans, {});
    return std::exchange(isVoid, false) || disjoint ? std::nullopt : std::optional(std::move(result));
}

} // namespace toon::gl
