#include "device/browser/draw_state.h"

#include "device/gl/terms.h"

namespace toon::browser {

void addState(Calls& calls, const plan::DrawState& state, bool hasDepth) {
    using gl::termOf;
    const auto enable = [&](GLenum capability, bool on) {
        calls(on ? "enable" : "disable", capability);
        return on;
    };
    if (enable(GL_CULL_FACE, state.cull != Cull::None))
        calls("cullFace", state.cull == Cull::Front ? GL_FRONT : GL_BACK);
    calls("frontFace", state.clockwiseFront ? GL_CW : GL_CCW);
    enable(GL_DEPTH_TEST, hasDepth);
    calls("depthFunc", termOf(state.depthTest));
    calls("depthMask", state.depthWrite);
    calls("colorMask", state.colourMask[0], state.colourMask[1], state.colourMask[2], state.colourMask[3]);
    if (enable(GL_POLYGON_OFFSET_FILL, state.depthBias != glm::vec2(0)))
        calls("polygonOffset", state.depthBias.x, state.depthBias.y);
    if (enable(GL_BLEND, state.blend.has_value())) {
        const auto& [color, alpha] = *state.blend;
        calls("blendFuncSeparate", termOf(color.source), termOf(color.destination), termOf(alpha.source),
              termOf(alpha.destination));
        calls("blendEquationSeparate", termOf(color.operation), termOf(alpha.operation));
    }
    if (!enable(GL_STENCIL_TEST, state.stencil.has_value()))
        return;
    for (const GLenum face : {GL_FRONT, GL_BACK}) {
        const Stencil& stencil = (*state.stencil)[face == GL_BACK ? 1 : 0];
        calls("stencilFuncSeparate", face, termOf(stencil.test), stencil.reference, stencil.readMask);
        calls("stencilMaskSeparate", face, stencil.writeMask);
        calls("stencilOpSeparate", face, termOf(stencil.onFail), termOf(stencil.onDepthFail), termOf(stencil.onPass));
    }
}

} // namespace toon::browser
