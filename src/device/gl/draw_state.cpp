#include "device/gl/draw_state.h"

#include <glad/gl.h>

namespace toon::gl {
namespace {

bool enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
    return on;
}

void applyBlend(const Blend& blend) {
    // From GL_SRC_COLOR on, OpenGL numbers the factors in the order of Blend::Factor.
    const auto factor = [](Blend::Factor value) {
        return value <= Blend::Factor::One ? GLenum(value) : GL_SRC_COLOR + GLenum(value) - 2;
    };
    constexpr std::array<GLenum, 5> operations{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    glBlendFuncSeparate(factor(blend.color.source), factor(blend.color.destination), factor(blend.alpha.source),
                        factor(blend.alpha.destination));
    glBlendEquationSeparate(operations[std::size_t(blend.color.operation)],
                            operations[std::size_t(blend.alpha.operation)]);
}

void applyStencil(GLenum face, const plan::Stencil& stencil) {
    constexpr std::array<GLenum, 8> actions{GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                            GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    glStencilFuncSeparate(face, GL_NEVER + GLenum(stencil.test), stencil.reference, stencil.readMask);
    glStencilMaskSeparate(face, stencil.writeMask);
    glStencilOpSeparate(face, actions[std::size_t(stencil.onFail)], actions[std::size_t(stencil.onDepthFail)],
                        actions[std::size_t(stencil.onPass)]);
}

} // namespace

void applyState(const plan::DrawState& state, bool hasDepth) {
    enable(GL_CULL_FACE, state.cull != Cull::None);
    glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);
    glFrontFace(state.clockwiseFront ? GL_CW : GL_CCW);
    enable(GL_DEPTH_TEST, hasDepth);
    glDepthFunc(GL_NEVER + GLenum(state.depthTest));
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
