#pragma once

#include "device/device.h"

namespace toon {

/// A timer can be blind to either half of the pipeline, so there is a workload for each.
enum class Load { Pixels, Vertices };

/// Frames whose work is known, to test a timer with and to watch a device by.
class Workloads {
public:
    explicit Workloads(Device& device);

    /// Enough work that what it costs to start and end a span is a small part of it.
    int unitsFor(Load load);

    /// A pass, and then one of twice its work into the same target.
    std::unique_ptr<Frame> onceAndTwice(Load load, int units);
    /// One pass that clears its target and fills it so often. A frame that is not blended is one that a tiled GPU
    /// would skip if it could.
    std::unique_ptr<Frame> filling(int units, int times, bool isBlended);

private:
    [[nodiscard]] plan::Draw drawOf(Load load, int units) const;

    Device& device;
    std::shared_ptr<const plan::Program> program;
    std::shared_ptr<const plan::Geometry> geometry;
};

} // namespace toon
