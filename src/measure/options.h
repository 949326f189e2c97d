#pragma once

#include "device/browser/session.h"
#include "device/open.h"
#include "results/results.h"
#include "suite/suite.h"

namespace toon {

/// What every command that plans or draws is told.
struct RunOptions {
    GlslTarget glsl;
    /// Called in each worker that draws.
    std::function<std::unique_ptr<Device>(const DeviceUse&)> openDevice;
    std::optional<double> timeout;
    /// Gets a line that says how far the work is, many times a second.
    std::function<void(const std::string&)> progress = [](const std::string&) {};
    /// Where the device is a browser, which serves one worker at a time.
    std::shared_ptr<browser::Session> browser;

    /// Before the first worker that opens the device, and before any clock starts.
    void awaitDevice() const {
        if (browser)
            browser->await();
    }

    [[nodiscard]] double timeoutSeconds() const { return timeout.value_or(60); }
};

/// A passing result that names the case.
inline CaseResult resultFor(const Case& source) {
    const Variant& variant = *source.variant;
    return {.id = source.id,
            .index = source.index,
            .variant = variant.name,
            .mesh = source.mesh->name,
            .point = {variant.point.begin(), variant.point.end()},
            .size = {variant.scene.size.x, variant.scene.size.y}};
}

/// Why a case was not drawn.
struct Failure {
    Status outcome = Status::Pass;
    Diagnostics errors;

    explicit operator bool() const { return outcome != Status::Pass; }
};

/// Runs `action`, and returns why it could not be done.
inline Failure attempt(const std::function<void()>& action) {
    try {
        action();
        return {};
    } catch (const Unsupported& error) {
        return {Status::Skipped, error.diagnostics()};
    } catch (const Error& error) {
        return {Status::Error, error.diagnostics()};
    }
}

} // namespace toon
