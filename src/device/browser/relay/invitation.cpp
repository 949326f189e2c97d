#include "device/browser/relay/invitation.h"

#include "base/digest.h"
#include "base/error.h"

#include <qrcodegen.hpp>
#include <unistd.h>

namespace toon::browser {
namespace {

/// Two rows of modules to a line. The glyphs are the light modules, as most terminals are dark.
std::string drawCode(const std::string& text, bool hasColour) {
    const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
    constexpr std::array glyphs{"█", "▄", "▀", " "};
    constexpr int margin = 4;
    std::string lines;
    for (int y = -margin; y < code.getSize() + margin; y += 2) {
        lines += hasColour ? "\x1B[97;40m" : "";
        for (int x = -margin; x < code.getSize() + margin; ++x)
            lines += glyphs[(code.getModule(x, y) ? 1 : 0) + (code.getModule(x, y + 1) ? 2 : 0)];
        lines += hasColour ? "\x1B[0m\n" : "\n";
    }
    return lines;
}

} // namespace

std::string newToken() {
    Digest bits;
    if (getentropy(bits.words.data(), sizeof bits.words) != 0)
        throw Error("the system gave no random bytes for the link");
    return bits.hex();
}

std::string linkTo(const Listener& listener, const std::string& token, std::size_t host) {
    return fmt::format("http://{}:{}/{}/", listener.hosts[host], listener.port, token);
}

std::string invitationTo(const Listener& listener, const std::string& token, bool hasColour) {
    const std::string link = linkTo(listener, token);
    std::string text =
        drawCode(link, hasColour) + "Open this on the device to test, and keep it in view:\n  " + link + "\n";
    for (std::size_t host = 1; host < listener.hosts.size(); ++host)
        text += "  or " + linkTo(listener, token, host) + "\n";
    if (listener.isLoopback)
        text +=
            fmt::format("For an Android phone on USB, first run `adb reverse tcp:{0} tcp:{0}`. For Wi-Fi, start again "
                        "with --listen 0.0.0.0.\n",
                        listener.port);
    return text;
}

} // namespace toon::browser
