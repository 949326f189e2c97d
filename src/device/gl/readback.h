#pragma once

#include "device/gl/driver.h"

namespace toon::gl {

/// Reads the bound 8-bit framebuffer.
Image readPixels(glm::ivec2 size);

/// Reads the bound float framebuffer and rounds it to 8 bits. Only the first `channels` are searched.
Image readFloatPixels(glm::ivec2 size, int channels, NonFinite& found);

} // namespace toon::gl
