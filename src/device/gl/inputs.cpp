#include "device/gl/inputs.h"

#include "device/gl/driver.h"
#include "device/gl/textures.h"

namespace toon::gl {

Inputs::Inputs(Store& store, const Program& program, const plan::Draw& draw, const plan::FramePlan& plan,
               const Surfaces& targets) {
    Bindings bound =
        bindingsOf(program, draw, plan.targets, {!isEs(), !isEs() || GLAD_GL_OES_texture_float_linear != 0});
    for (auto& [name, type, words] : bound.numbers)
        numbers.push_back({glGetUniformLocation(program.handle.id(), name.c_str()), type, std::move(words)});
    for (const auto& [type, value] : bound.units) {
        const auto* surface = value->target ? &targets[*value->target] : nullptr;
        units.push_back({type->textureTarget,
                         surface != nullptr ? std::shared_ptr<const Texture>(*surface, &(*surface)->texture)
                                            : store.texture(*value->texture, *type, value->place),
                         createSampler(*value, *type)});
    }
    for (const std::vector<GLuint>& words : bound.blocks) {
        glBindBuffer(GL_UNIFORM_BUFFER, blocks.emplace_back(Buffer::create()).id());
        glBufferData(GL_UNIFORM_BUFFER, GLsizeiptr(words.size() * 4), words.data(), GL_STATIC_DRAW);
    }
}

void Inputs::apply(const Inputs* before) const {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (before == nullptr || i >= before->numbers.size() || before->numbers[i] != numbers[i])
            setUniform(numbers[i].location, *numbers[i].type, numbers[i].words);
    }
    for (GLuint i = 0; i < blocks.size(); ++i)
        glBindBufferBase(GL_UNIFORM_BUFFER, i, blocks[i].id());
    for (GLuint i = 0; i < units.size(); ++i) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(units[i].kind, units[i].texture->id());
        glBindSampler(i, units[i].sampler.id());
    }
}

} // namespace toon::gl
