#include "device/gl/surface.h"

#include "device/gl/driver.h"
#include "device/gl/terms.h"

namespace toon::gl {
namespace {

void attach(GLenum point, const Surface& surface) {
    if (surface.samples > 1)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, surface.multisampled.id());
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, surface.texture.id(), 0);
}

} // namespace

Surface createSurface(const plan::Target& format, const Place& place) {
    const Layout layout = layoutOf(format.format);
    const glm::ivec2 size = format.size;
    if (const int largest = integer(GL_MAX_TEXTURE_SIZE); std::max(size.x, size.y) > largest)
        throw Unsupported(place, "{}x{} is past this device's limit of {} a side", size.x, size.y, largest);
    Surface surface{format, {}, {}};
    if (format.samples == 1) {
        surface.texture = Texture::create();
        glBindTexture(GL_TEXTURE_2D, surface.texture.id());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GLint(layout.internal), size.x, size.y, 0, layout.channels, layout.type,
                     nullptr);
    } else {
        GLint given = 0;
        if (format.samples <= integer(GL_MAX_SAMPLES)) {
            surface.multisampled = Renderbuffer::create();
            glBindRenderbuffer(GL_RENDERBUFFER, surface.multisampled.id());
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples, layout.internal, size.x, size.y);
            // A format that has fewer samples, or none, is an OpenGL error here. It leaves the count at 0.
            if (glGetError() == GL_OUT_OF_MEMORY)
                throw Error(place, "the device ran out of memory while making a multisampled target");
            glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &given);
        }
        // A driver may round the count up, which would be another picture and another time.
        if (given != format.samples)
            throw Unsupported(place, "this device has no {}x MSAA", format.samples);
    }
    throwIfFailed(place, "making a target");
    return surface;
}

Framebuffer createFramebuffer(std::span<const Surface* const> colours, const Surface* depth, const Place& place) {
    if (const int most = integer(GL_MAX_DRAW_BUFFERS); std::ssize(colours) > most)
        throw Unsupported(place, "this device has at most {} outputs a pass", most);
    Framebuffer framebuffer = Framebuffer::create();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    std::vector<GLenum> points;
    for (const Surface* colour : colours)
        attach(points.emplace_back(GL_COLOR_ATTACHMENT0 + GLenum(points.size())), *colour);
    if (depth != nullptr)
        attach(attachmentOfDepth(depth->format), *depth);
    if (points.empty())
        points.push_back(GL_NONE);
    glDrawBuffers(GLsizei(points.size()), points.data());
    glReadBuffer(points.front());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Unsupported(place, "this device cannot draw into these target formats");
    return framebuffer;
}

void blit(GLuint from, GLuint to, glm::ivec2 size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

} // namespace toon::gl
