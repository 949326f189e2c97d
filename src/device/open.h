#pragma once

#include "device/device.h"

// The one place that knows the kinds of device.
namespace toon {

/// What a device is opened for.
struct DeviceUse {
    /// How many processes draw at once.
    std::size_t workers = 1;
    /// Many frames stay loaded, to be timed in turns.
    bool isTimed = false;
    /// Compile times are wanted, so the driver's cache on disk is turned off.
    bool compilesCold = false;
};

/// `selector` is what --device says. Call it once in a process.
std::unique_ptr<Device> openDevice(const std::string& selector, Api api, const DeviceUse& use);

/// A way to a device. Its position, as a selector, opens it.
struct DeviceRoute {
    std::string platform;
    /// It may lead to a device that an earlier route leads to.
    bool isFallback = false;
};
std::vector<DeviceRoute> listRoutes();

} // namespace toon
