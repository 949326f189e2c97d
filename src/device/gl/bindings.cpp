#include "device/gl/bindings.h"

#include "base/text.h"
#include "shader/uniform.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace toon::gl {
namespace {

GLuint encode(double number, UniformType::Base base) {
    switch (base) {
    case UniformType::Base::Float: return std::bit_cast<GLuint>(float(number));
    case UniformType::Base::Bool: return number != 0 ? 1 : 0;
    default: return GLuint(std::int64_t(number));
    }
}

/// Finds the value of each active uniform.
class Values {
public:
    explicit Values(const plan::Draw& draw) : draw(draw) {}

    [[nodiscard]] const plan::Value* find(const std::string& name) const {
        if (const plan::Value* value = draw.find(name))
            return value;
        // The driver calls a member of a block with an instance name "Block.member".
        const std::size_t dot = name.find('.');
        return inBlock && dot != std::string::npos ? find(name.substr(dot + 1)) : nullptr;
    }

    [[nodiscard]] Declaration declaration(std::string_view name) const {
        const auto found = draw.program->declarations.find(rootName(name));
        return found == draw.program->declarations.end() ? Declaration{draw.program->place} : found->second;
    }

    /// Empty if the uniform has no value, which is then noted unless the shader gives it one.
    std::vector<GLuint> words(const ActiveUniform& uniform, const UniformType& type) {
        inBlock = uniform.block >= 0;
        std::vector<GLuint> result;
        if (const plan::Value* whole = find(uniform.name)) {
            convert(uniform.name, *whole, type, std::size_t(uniform.count), uniform.isArray, result);
            return result;
        }
        for (int i = 0; i < uniform.count; ++i) {
            const std::string name = uniform.isArray ? fmt::format("{}[{}]", uniform.name, i) : uniform.name;
            const plan::Value* element = find(name);
            if (element == nullptr) {
                if (i > 0 || !declaration(name).hasInitializer)
                    noteMissing(i == 0 ? uniform.name : name, type);
                return {};
            }
            convert(name, *element, type, 1, false, result);
        }
        return result;
    }

    void noteMissing(const std::string& name, const UniformType& type) {
        missing.push_back(
            {declaration(name).place,
             fmt::format("the {} '{}' has no value; give it one under `uniforms` in the suite", type.name, name)});
    }

    void throwIfAnyMissing() const {
        if (!missing.empty())
            throw Error(missing);
    }

private:
    void convert(const std::string& name, const plan::Value& value, const UniformType& type, std::size_t count,
                 bool isArray, std::vector<GLuint>& out) const {
        const std::size_t wanted = type.components() * count;
        const std::size_t given = value.numbers.size();
        const bool isColour = value.isSampled() && given > 0;
        // The linker drops an array's unused tail, so a longer value can still match the declaration.
        const bool mayBeLonger = isArray ? given % type.components() == 0 : value.trimmable;
        if (given < wanted || (given > wanted && !mayBeLonger) || (isColour && type.rows < 3)) {
            const std::string shown = isArray ? fmt::format("{}[{}]", type.name, count) : std::string(type.name);
            const std::string found =
                value.isSampled() ? (isColour ? "a colour" : "a texture") : counted(given, "number");
            if (value.place.file.empty())
                throw Error(declaration(name).place, "'{}' is declared as {}, but the engine sets it to {}", name,
                            shown, found);
            throw Error(value.place, "'{}' has the type {}, which takes {}, not {}", name, shown,
                        counted(wanted, "number"), found);
        }
        for (const double number : std::span(value.numbers).first(wanted)) {
            const bool isSigned = type.base == UniformType::Base::Int;
            const bool fits = number == std::floor(number) && number >= (isSigned ? INT32_MIN : 0) &&
                              number <= (isSigned ? double{INT32_MAX} : double{UINT32_MAX});
            if (type.base != UniformType::Base::Float && !fits)
                throw Error(value.place, "'{}' has the type {}, which cannot hold {}", name, type.name, number);
            out.push_back(encode(number, type.base));
        }
    }

    const plan::Draw& draw;
    bool inBlock = false;
    Diagnostics missing;
};

void storeInBlock(std::vector<GLuint>& block, const ActiveUniform& uniform, const UniformType& type,
                  const std::vector<GLuint>& words) {
    const int columnStride = uniform.rowMajor != 0 ? 4 : uniform.matrixStride;
    const int rowStride = uniform.rowMajor != 0 ? uniform.matrixStride : 4;
    for (int i = 0; i < std::ssize(words); ++i) {
        const int offset = uniform.offset + i / (type.rows * type.columns) * uniform.arrayStride +
                           i / type.rows % type.columns * columnStride + i % type.rows * rowStride;
        block.at(std::size_t(offset / 4)) = words[std::size_t(i)];
    }
}

void checkSampler(const std::string& name, const plan::Value& value, const UniformType& type,
                  std::span<const plan::Target> targets, Filtering filtering) {
    if (!value.fault.empty())
        throw Error(value.fault);
    if (!value.isSampled())
        throw Error(value.place,
                    "'{}' has the type {}, which takes a texture or a colour such as \"#RRGGBB\", not numbers", name,
                    type.name);
    const bool compares = type.id == GL_SAMPLER_2D_SHADOW;
    if (value.target ? type.id != GL_SAMPLER_2D && !compares : compares)
        throw Error(value.place, "'{}' has the type {}, which cannot read {}", name, type.name,
                    value.target ? "a target" : "an image");
    if (!value.target)
        return;
    const Format format = targets[*value.target].format;
    const bool isDepth = format >= Format::Depth;
    if (compares && !isDepth)
        throw Error(value.place, "a sampler2DShadow needs a depth target");
    // OpenGL ES reads these as black when they are filtered.
    if (value.sampling.magnifiesLinearly &&
        (isDepth ? !compares && !filtering.ofDepth : plan::isFullFloat(format) && !filtering.ofFullFloats))
        throw Unsupported(value.place, "this device cannot filter the target that '{}' reads: {}", name,
                          isDepth ? "OpenGL ES and WebGL filter depth only for a sampler2DShadow"
                                  : "it lacks OES_texture_float_linear");
}

} // namespace

void Interface::add(ActiveUniform uniform) {
    uniform.isArray = uniform.name.ends_with("[0]");
    uniform.name.resize(uniform.name.size() - (uniform.isArray ? 3 : 0));
    if (!uniform.name.starts_with("gl_"))
        uniforms.push_back(std::move(uniform));
}

Bindings bindingsOf(const Interface& program, const plan::Draw& draw, std::span<const plan::Target> targets,
                    Filtering filtering) {
    Values values(draw);
    Bindings bound;
    for (const GLint size : program.blockSizes)
        bound.blocks.emplace_back(std::size_t(size + 3) / 4);
    for (const ActiveUniform& uniform : program.uniforms) {
        const UniformType* type = findUniformType(uniform.type);
        if (type == nullptr)
            throw Error(values.declaration(uniform.name).place, "the type of '{}' is not supported", uniform.name);
        if (type->textureTarget != 0) {
            std::vector<GLuint> units;
            for (int i = 0; i < uniform.count; ++i) {
                const std::string name = uniform.isArray ? fmt::format("{}[{}]", uniform.name, i) : uniform.name;
                const plan::Value* value = values.find(name);
                if (value == nullptr) {
                    values.noteMissing(name, *type);
                    continue;
                }
                checkSampler(name, *value, *type, targets, filtering);
                units.push_back(GLuint(bound.units.size()));
                bound.units.push_back({type, value});
            }
            bound.numbers.push_back({uniform.name, findUniformType(GL_INT), std::move(units)});
        } else if (std::vector<GLuint> words = values.words(uniform, *type); uniform.block >= 0) {
            storeInBlock(bound.blocks.at(std::size_t(uniform.block)), uniform, *type, words);
        } else if (!words.empty()) {
            bound.numbers.push_back({uniform.name, type, std::move(words)});
        }
    }
    values.throwIfAnyMissing();
    return bound;
}

const plan::VertexInput& inputFor(const std::string& attribute, const plan::Draw& draw) {
    const auto found = draw.geometry->inputs.find(attribute);
    if (found == draw.geometry->inputs.end())
        throw Error(draw.program->place, "nothing feeds the vertex input '{}'", attribute);
    if (!found->second.fault.empty())
        throw Error(found->second.fault);
    return found->second;
}

std::vector<Pointer> pointersTo(const plan::VertexInput& input, GLint location) {
    std::vector<Pointer> pointers;
    for (int first = 0; first < input.components; first += 4)
        pointers.push_back({GLuint(location + first / 4), std::min(input.components, 4), 4 * input.components,
                            std::size_t(4 * first)});
    return pointers;
}

} // namespace toon::gl
