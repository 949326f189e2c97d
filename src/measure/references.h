#pragma once

#include "device/info.h"
#include "suite/suite.h"

namespace toon {

/// Where a suite's references lie. The shared ones are REFERENCES/VARIANT/MESH.png. Pictures that a plain `check`
/// would not draw have folders of their own beside those: @DEVICE, @48x48, @mediump, or several joined by '+'.
class References {
public:
    References(const Suite& suite, bool isMediump) : folder(suite.references), isMediump(isMediump) {}

    /// The most particular one that exists, or else the shared one.
    [[nodiscard]] fs::path find(const Case& source, const DeviceInfo& device) const;

    /// Where an accepted picture goes. That is never over a reference that is made for other options.
    [[nodiscard]] fs::path destination(const Case& source, const DeviceInfo& device, bool forDevice) const;

private:
    struct Qualifiers {
        bool device = false;
        bool size = false;
        bool mediump = false;
    };
    [[nodiscard]] Qualifiers existing(const Case& source, const DeviceInfo& device) const;
    [[nodiscard]] fs::path pathOf(const Case& source, const DeviceInfo& device, Qualifiers has) const;

    fs::path folder;
    bool isMediump;
};

} // namespace toon
