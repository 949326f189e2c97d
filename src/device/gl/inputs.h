#pragma once

#include "device/gl/store.h"

namespace toon::gl {

/// A value for everything that a draw's linked program reads. Making one fails if a value is missing or does not fit.
class Inputs {
public:
    Inputs(Store& store, const Program& program, const plan::Draw& draw, const plan::FramePlan& plan,
           const Surfaces& targets);

    /// Sets them in the current program. `before` are the inputs that this program got last, if they are known.
    void apply(const Inputs* before) const;

private:
    struct Numbers {
        GLint location;
        const UniformType* type;
        std::vector<GLuint> words;

        bool operator==(const Numbers&) const = default;
    };
    struct Unit {
        GLenum kind;
        std::shared_ptr<const Texture> texture;
        Sampler sampler;
    };

    std::vector<Numbers> numbers;
    std::vector<Unit> units;
    std::vector<Buffer> blocks;
};

} // namespace toon::gl
