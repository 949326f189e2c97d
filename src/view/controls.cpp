#include "view/controls.h"

#include "report/wording.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

namespace toon {
namespace {

constexpr float panelWidth = 360;
constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

void wrapped(const std::string& text) {
    ImGui::TextWrapped("%s", text.c_str());
}

bool choose(const char* label, std::string& chosen, const std::vector<std::string>& names) {
    if (!ImGui::BeginCombo(label, chosen.c_str(), ImGuiComboFlags_HeightLarge))
        return false;
    const std::string before = chosen;
    for (const std::string& name : names) {
        if (ImGui::Selectable(name.c_str(), name == before))
            chosen = name;
    }
    ImGui::EndCombo();
    return chosen != before;
}

/// The range comes from the suite's own value, so it stays put while the slider moves.
bool slide(const std::string& name, std::vector<double>& value, const Uniform& original) {
    if (original.texture) {
        std::array colour{float(value[0]), float(value[1]), float(value[2]), float(value[3])};
        const bool changed = ImGui::ColorEdit4(name.c_str(), colour.data(), ImGuiColorEditFlags_DisplayHex);
        value.assign(colour.begin(), colour.end());
        return changed;
    }
    const auto [least, most] = std::ranges::minmax(original.numbers);
    const double high = std::max({1.0, -2 * least, most > 1 ? 4 * most : 0});
    const double low = least < 0 ? -high : 0;
    // The uniform may be an int, which only the linked program knows.
    const bool isWhole = value.size() == 1 && original.numbers[0] >= 1 && original.numbers[0] == std::floor(most);
    bool changed = false;
    for (std::size_t first = 0; first < value.size(); first += 4) {
        const std::string label = first == 0 ? name : fmt::format("{}+{}", name, first);
        const double top = isWhole ? std::max(high, 4.0) : high;
        changed = ImGui::SliderScalarN(label.c_str(), ImGuiDataType_Double, &value[first],
                                       int(std::min<std::size_t>(4, value.size() - first)), &low, &top,
                                       isWhole ? "%.0f" : "%.3f") ||
                  changed;
    }
    return changed;
}

void copyToml(const ViewModel& model) {
    const std::string text = toToml(*model.edited().variant);
    ImGui::SetClipboardText(text.c_str());
    fmt::print("# {}\n{}", printable(model.variant), text);
    std::fflush(stdout);
}

void listTimes(const std::string& title, const Pane& pane) {
    wrapped(title);
    for (const auto& [name, nanoseconds] : pane.passTimes())
        wrapped(fmt::format("  {:<12} {}", name, duration(nanoseconds)));
}

/// The first of the choices stands for none of the names.
bool chooseOrNone(const char* label, const std::string& none, std::string& chosen, std::vector<std::string> names) {
    names.insert(names.begin(), none);
    std::string shown = chosen.empty() ? none : chosen;
    if (!choose(label, shown, names))
        return false;
    chosen = shown == none ? "" : shown;
    return true;
}

void drawCharacterControls(ViewModel& model) {
    const Case shown = model.edited();
    if (std::string clip = shown.mesh->posing.clip;
        !model.contents.clips.empty() && chooseOrNone("clip", "(rest pose)", clip, model.contents.clips)) {
        model.edits.clip = clip;
        model.isStale = true;
    }
    if (auto time = float(shown.variant->scene.time.value_or(0));
        ImGui::SliderFloat("time", &time, 0, float(model.clipSeconds()), "%.2f s")) {
        model.edits.time = time;
        model.isPlaying = false;
        model.isStale = true;
    }
    ImGui::SameLine();
    ImGui::Checkbox("play", &model.isPlaying);
    if (model.contents.materials.size() > 1 &&
        chooseOrNone("material", "(all)", model.edits.isolated, model.contents.materials))
        model.isStale = true;
}

void drawPanel(ViewModel& model) {
    using enum ViewModel::Split;
    bool& stale = model.isStale;
    ImGui::PushItemWidth(-130);
    stale = choose("variant", model.variant, model.variantNames()) || stale;
    stale = choose("mesh", model.mesh, model.meshNames()) || stale;
    int split = int(model.split);
    stale = ImGui::Combo("split", &split, "none\0another variant\0the reference\0") || stale;
    model.split = ViewModel::Split(split);
    if (model.split == Variant)
        stale = choose("right side", model.otherVariant, model.variantNames()) || stale;
    if (model.split != None)
        ImGui::SliderFloat("divider", &model.divider, 0, 1);

    ImGui::Separator();
    const Uniforms originals = editableUniforms(*model.original().variant);
    for (auto& [name, uniform] : editableUniforms(*model.edited().variant)) {
        if (slide(name, uniform.numbers, originals.at(name))) {
            model.edits.uniforms[model.variant][name] = uniform.numbers;
            stale = true;
        }
    }
    ImGui::Separator();
    drawCharacterControls(model);
    ImGui::PopItemWidth();
    if (ImGui::Button("Copy as TOML"))
        copyToml(model);
    ImGui::SameLine();
    if (ImGui::Button("Reset")) {
        model.edits = {};
        stale = true;
    }

    ImGui::Separator();
    listTimes(model.variant, model.left);
    if (model.split == Variant)
        listTimes(model.otherVariant, model.right);
    ImGui::Separator();
    wrapped(fmt::format("{}\nTimer: {}{}", model.device.info().describe(), model.timer.info.method,
                        model.timer.info.isProven() ? "" : ", which failed its trial"));
    ImGui::Separator();
    wrapped("Drag: orbit. Right-drag: light. Wheel: zoom.\nLeft, Right: variant. Up, Down: mesh.\n"
            "Space: play. M: next material.\nS: split. C: copy. R: reset. Q: quit.");
}

/// Draws the part of the pane's picture between two fractions of the area's width.
void drawPicture(const Pane& pane, ImVec2 origin, ImVec2 area, float from, float to) {
    if (pane.texture() == 0)
        return;
    const glm::vec2 size = pane.size();
    const glm::vec2 half = size * std::min(area.x / size.x, area.y / size.y) / 2.F;
    const glm::vec2 centre(origin.x + area.x / 2, origin.y + area.y / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect({origin.x + area.x * from, origin.y}, {origin.x + area.x * to, origin.y + area.y}, true);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui keeps the texture's id in a pointer.
    list.AddImage(ImTextureID(std::uintptr_t{pane.texture()}), {centre.x - half.x, centre.y - half.y},
                  {centre.x + half.x, centre.y + half.y}, {0, 1}, {1, 0});
    list.PopClipRect();
}

void drawStage(ViewModel& model) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const ImVec2 area{std::max(1.F, ImGui::GetContentRegionAvail().x), std::max(1.F, ImGui::GetContentRegionAvail().y)};
    const bool isSplit = model.split != ViewModel::Split::None;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    drawPicture(model.left, origin, area, 0, isSplit ? model.divider : 1);
    if (isSplit) {
        drawPicture(model.right, origin, area, model.divider, 1);
        const float x = origin.x + area.x * model.divider;
        list.AddLine({x, origin.y}, {x, origin.y + area.y}, IM_COL32(20, 20, 30, 255), 2);
    }
    if (const std::string errors = model.errors(); !errors.empty()) {
        const float height = ImGui::CalcTextSize(errors.c_str(), nullptr, false, area.x - 16).y + 16;
        list.AddRectFilled(origin, {origin.x + area.x, origin.y + height}, IM_COL32(110, 20, 20, 235));
        list.AddText(nullptr, 0, {origin.x + 8, origin.y + 8}, IM_COL32_WHITE, errors.c_str(), nullptr, area.x - 16);
    }

    ImGui::InvisibleButton("stage", area, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    const ImGuiIO& io = ImGui::GetIO();
    const glm::dvec2 degrees = glm::dvec2(io.MouseDelta.x, -io.MouseDelta.y) * 0.4;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && degrees != glm::dvec2(0)) {
        const bool movesLight = io.MouseDown[ImGuiMouseButton_Right] || io.KeyShift;
        (movesLight ? model.edits.lightTurn : model.edits.orbit) += movesLight ? degrees : -degrees;
        model.isStale = true;
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        model.edits.zoom = std::clamp(model.edits.zoom * std::pow(0.9, io.MouseWheel), 0.05, 20.0);
        model.isStale = true;
    }
}

void step(std::string& chosen, const std::vector<std::string>& names, int by) {
    const auto index = std::ranges::find(names, chosen) - names.begin();
    chosen = names[std::size_t((index + by + std::ssize(names)) % std::ssize(names))];
}

} // namespace

void handleKey(ViewModel& model, int key) {
    switch (key) {
    case GLFW_KEY_RIGHT: step(model.variant, model.variantNames(), 1); break;
    case GLFW_KEY_LEFT: step(model.variant, model.variantNames(), -1); break;
    case GLFW_KEY_DOWN: step(model.mesh, model.meshNames(), 1); break;
    case GLFW_KEY_UP: step(model.mesh, model.meshNames(), -1); break;
    case GLFW_KEY_S: model.split = ViewModel::Split((int(model.split) + 1) % 3); break;
    case GLFW_KEY_SPACE: model.isPlaying = !model.isPlaying; break;
    case GLFW_KEY_M: {
        std::vector<std::string> names = model.contents.materials;
        names.emplace_back();
        step(model.edits.isolated, names, 1);
        break;
    }
    case GLFW_KEY_R: model.edits = {}; break;
    case GLFW_KEY_C: copyToml(model); return;
    default: return;
    }
    model.isStale = true;
}

void drawControls(ViewModel& model) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const auto window = [&](const char* name, float left, float width, void (*draw)(ViewModel&)) {
        ImGui::SetNextWindowPos({left, 0});
        ImGui::SetNextWindowSize({width, screen.y});
        if (ImGui::Begin(name, nullptr, fixed))
            draw(model);
        ImGui::End();
    };
    window("panel", 0, panelWidth, drawPanel);
    window("stage", panelWidth, screen.x - panelWidth, drawStage);
}

} // namespace toon
