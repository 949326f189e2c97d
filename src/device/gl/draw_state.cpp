#include "device/gl/draw_state.h"

#include "device/gl/terms.h"

namespace toon::gl {
namespace {

bool enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
    return on;
}

void applyBlend(const Blend& blend) {
    glBlendFuncSeparate(termOf(blend.color.source), termOf(blend.color.destination), termOf(blend.alpha.source),
                        termOf(blend.alpha.destination));
    glBlendEquationSeparate(termOf(blend.color.operation), termOf(blend.alpha.operation));
}

void applyStencil(GLenum face, const Stencil& stencil) {
    glStencilFuncSeparate(face, termOf(stencil.test), stencil.reference, stencil.readMask);
    glStencilMaskSeparate(face, stencil.writeMask);
    glStencilOpSeparate(face, termOf(stencil.onFail), termOf(stencil.onDepthFail), termOf(stencil.onPass));
}

} // namespace

void applyState(const plan::DrawState& state, bool hasDepth) {
    enable(GL_CULL_FACE, state.cull != Cull::None);
    glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);
    glFrontFace(state.clockwiseFront ? GL_CW : GL_CCW);
    enable(GL_DEPTH_TEST, hasDepth);
    glDepthFunc(termOf(state.depthTest));
    glDepthMask(GLboolean(state.depthWrite));
    const auto [red, green, blue, alpha] = state.colourMask;
    glColorMask(GLboolean(red), GLboolean(green), GLboolean(blue), GLboolean(alpha));
    if (enable(GL_POLYGON_OFFSET_FILL, state.depthBias != glm::vec2(0)))
        glPolygonOffset(state.depthBias.x, state.depthBias.y);
    if (enable(GL_BLEND, state.blend.has_value()))
        applyBlend(*state.blend);
    if (enable(GL_STENCIL_TEST, state.stencil.has_value())) {
        applyStencil(GL_FRONT, (*state.stencil)[0]);
        applyStencil(GL_BACK, (*state.stencil)[1]);
    }
}

} // namespace toon::gl
