#pragma once

#include "device/browser/relay/address.h"

namespace toon::browser {

/// 128 random bits, in hex.
std::string newToken();

std::string linkTo(const Listener& listener, const std::string& token, std::size_t host = 0);

/// The link, its QR code, and how a phone reaches it. With colour the code is dark on light in any terminal.
std::string invitationTo(const Listener& listener, const std::string& token, bool hasColour);

} // namespace toon::browser
