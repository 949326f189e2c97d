#include "base/text.h"
#include "suite/readers.h"

namespace toon {
namespace {

std::optional<Blend> readBlend(const Field& field) {
    using enum Blend::Factor;
    static constexpr std::array<std::string_view, 5> presetNames{"none", "alpha", "premultiplied", "add", "multiply"};
    static const std::array<std::optional<Blend>, 5> presets{
        std::nullopt, Blend{{SrcAlpha, OneMinusSrcAlpha}, {One, OneMinusSrcAlpha}},
        Blend{{One, OneMinusSrcAlpha}, {One, OneMinusSrcAlpha}}, Blend{{SrcAlpha, One}, {One, One}},
        Blend{{DstColor, Zero}, {Zero, One}}};
    if (!field.isTable())
        return presets[field.choice<std::size_t>(presetNames)];
    Blend blend;
    const auto factor = [](const Field& f) { return f.choice<Blend::Factor>(Blend::factorNames); };
    field.read({{"src", [&](const Field& f) { blend.color.source = blend.alpha.source = factor(f); }},
                {"dst", [&](const Field& f) { blend.color.destination = blend.alpha.destination = factor(f); }},
                {"src_alpha", [&](const Field& f) { blend.alpha.source = factor(f); }},
                {"dst_alpha", [&](const Field& f) { blend.alpha.destination = factor(f); }},
                {"op", [&](const Field& f) {
                     blend.color.operation = blend.alpha.operation = f.choice<Blend::Operation>(Blend::operationNames);
                 }}});
    return blend;
}

std::optional<std::array<Stencil, 2>> readStencil(const Field& table) {
    if (table.isFlag() && !table.flag())
        return {};
    Stencil stencil;
    const auto action = [](const Field& f) { return f.choice<Stencil::Action>(Stencil::actionNames); };
    table.read({{"test", [&](const Field& f) { stencil.test = f.choice<DepthTest>(depthTestNames); }},
                {"ref", [&](const Field& f) { stencil.reference = std::uint8_t(f.integer(0, 255)); }},
                {"read_mask", [&](const Field& f) { stencil.readMask = std::uint8_t(f.integer(0, 255)); }},
                {"write_mask", [&](const Field& f) { stencil.writeMask = std::uint8_t(f.integer(0, 255)); }},
                {"fail", [&](const Field& f) { stencil.onFail = action(f); }},
                {"depth_fail", [&](const Field& f) { stencil.onDepthFail = action(f); }},
                {"pass", [&](const Field& f) { stencil.onPass = action(f); }}});
    return std::array{stencil, stencil};
}

std::array<bool, 4> readColourMask(const Field& field) {
    const std::string text = field.isText() ? lowercase(field.text()) : "?";
    if (text != "none" && text.find_first_not_of("rgba") != std::string::npos)
        field.expected(R"(the channels to write, such as "rgb", or "none")");
    return {contains(text, "r"), contains(text, "g"), contains(text, "b"), contains(text, "a")};
}

} // namespace

Field::Readers drawStateReaders(PassState& state) {
    const auto readDepthWrite = [&](const Field& f) {
        state.depthWriteByMaterial = f.isText() && f.text() == "material";
        state.depthWrite = state.depthWriteByMaterial || f.flag();
    };
    const auto readBias = [&](const Field& table) {
        state.depthBias = {};
        table.read({{"slope", [&](const Field& f) { state.depthBias.x = float(f.number()); }},
                    {"constant", [&](const Field& f) { state.depthBias.y = float(f.number()); }}});
    };
    return {{"cull", [&](const Field& f) { state.cull = f.choice<Cull>(cullNames); }},
            {"depth_test", [&](const Field& f) { state.depthTest = f.choice<DepthTest>(depthTestNames); }},
            {"depth_write", readDepthWrite},
            {"depth_bias", readBias},
            {"blend", [&](const Field& f) { state.blend = readBlend(f); }},
            {"stencil", [&](const Field& f) { state.stencil = readStencil(f); }},
            {"color_mask", [&](const Field& f) { state.colourMask = readColourMask(f); }}};
}

} // namespace toon
