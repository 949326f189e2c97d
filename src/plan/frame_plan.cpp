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

} // namespace toon::plan
