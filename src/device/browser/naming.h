#pragma once

#include "device/info.h"

namespace toon::browser {

/// From the browser's user agent and WebGL's names. The renderer, and so the device's key, names the browser and the
/// GPU but no version of the browser: "Chromium (Android) on Adreno (TM) 660".
DeviceInfo describeBrowser(const std::string& userAgent, const std::string& renderer, const std::string& vendor);

} // namespace toon::browser
