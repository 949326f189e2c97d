#include "shader/uv_shifts.h"

#include "shader/preprocess.h"
#include "shader/syntax.h"

namespace toon {

std::string shiftInputOf(const std::string& sampler) {
    return "tb_offset_" + sampler;
}

void shiftLookups(Pass& pass, const std::string& sampler) {
    const std::string input = shiftInputOf(sampler);
    const std::string varying = "tb_shift_" + sampler;
    for (Source* stage : {&pass.vertex, &pass.fragment}) {
        const bool isVertex = stage == &pass.vertex;
        if (!preprocess(*stage)->errors.empty())
            return;
        Code code(preprocess(*stage)->code);
        for (std::size_t at = 0; at < code.size(); ++at) {
            if (isVertex && code[at] == "main" && code[at + 1] == "(" && code[code.partner(at + 1) + 1] == "{")
                code.putAfter(code.partner(at + 1) + 1, fmt::format(" {} = {};", varying, input));
            if (code[at] != sampler || (code[at - 1] != "(" && code[at - 1] != ",") || code[at - 2] == "textureSize" ||
                code[code.next(at, ";")] == ";")
                continue;
            if (!code[at - 2].starts_with("texture") || code[at + 1] != ",")
                throw Error(code.placeOf(at),
                            "'{0}' has another UV set or transform than the material's other textures, which can be "
                            "followed only where it is read as texture({0}, ...)",
                            sampler);
            code.putAfter(at + 1, fmt::format(" {} + (", isVertex ? input : varying));
            code.putBefore(code.next(at + 2, ","), ")");
        }
        code.putBefore(0, isVertex ? fmt::format("in highp vec2 {}; out highp vec2 {}; ", input, varying)
                                   : fmt::format("in highp vec2 {}; ", varying));
        *stage = code.rewritten();
    }
}

} // namespace toon
