#pragma once

#include "device/gl/handle.h"
#include "plan/frame_plan.h"

#include <span>

namespace toon::gl {

/// Something to draw into: a texture, or with MSAA a renderbuffer.
struct Surface : plan::Target {
    Texture texture;
    Renderbuffer multisampled;
};

/// Throws Unsupported where the device cannot give exactly this.
Surface createSurface(const plan::Target& format, const Place& place);

/// Binds the result for drawing and reading. `depth` may be null.
Framebuffer createFramebuffer(std::span<const Surface* const> colours, const Surface* depth, const Place& place);

/// Copies the colour of one framebuffer to another of the same size, resolving MSAA.
void blit(GLuint from, GLuint to, glm::ivec2 size);

} // namespace toon::gl
