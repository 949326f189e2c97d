#include "plan/frame_plan.h"

namespace toon::plan {

const Value* Draw::find(std::string_view name) const {
    for (const Values* values : {&own, shared.get()}) {
        if (values == nullptr)
            continue;
        if (const auto found = values->find(name); found != values->end())
            return &found->second;
    }
    return nullptr;
}

int channelCount(Format format) {
    switch (format) {
    case Format::Rgba8:
    case Format::Rgba16f:
    case Format::Rgba32f: return 4;
    case Format::Rg16f:
    case Format::Rg32f: return 2;
    default: return 1;
    }
}

bool isFullFloat(Format format) {
    return format == Format::Rgba32f || format == Format::Rg32f || format == Format::R32f;
}

bool startsSpan(const FramePlan& plan, const Pass& pass) {
    return &pass == plan.passes.data() || (&pass - 1)->step != pass.step || !pass.preparation.empty();
}

} // namespace toon::plan
