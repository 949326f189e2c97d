#include "device/compiler/figures.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace toon::compiler {
namespace {

/// "FS shader: 19 instrs, 0:0 spills:fills", or "type: 4, inst: 29".
class Message {
public:
    explicit Message(std::string text) : line(std::move(text)) {
        constexpr std::string_view heading = " shader: ";
        const std::size_t start = line.find(heading);
        const bool nameComesFirst = start == std::string::npos;
        for (std::string_view item :
             split(std::string_view(line).substr(nameComesFirst ? 0 : start + heading.size()), ',')) {
            item = trim(item);
            const std::size_t blank = item.find(' ');
            if (blank == std::string_view::npos)
                continue;
            const std::string_view number = nameComesFirst ? item.substr(blank + 1) : item.substr(0, blank);
            const std::string_view name = nameComesFirst ? item.substr(0, blank) : item.substr(blank + 1);
            if (double value = 0;
                std::from_chars(number.data(), number.data() + number.size(), value).ec == std::errc())
                figures[lowercase(name.substr(0, name.find(':')))] = value;
        }
    }

    [[nodiscard]] bool has(const std::string& name) const { return figures.contains(name); }

    /// Mesa's releases have renamed some.
    [[nodiscard]] double operator()(const std::string& name, const std::string& otherName = {}) const {
        if (!has(name) && !has(otherName))
            throw Error({}, "the compiler's message has no figure '{}': {}", name, line);
        return figures.at(has(name) ? name : otherName);
    }

    std::string line;

private:
    std::map<std::string, double> figures;
};

/// A driver compiles again where a draw's state differs from its guess at linking, so the last message counts.
std::optional<Message> lastOf(const std::vector<std::string>& messages, std::string_view start) {
    const auto found = std::find_if(messages.rbegin(), messages.rend(),
                                    [&](const std::string& text) { return text.starts_with(start); });
    return found == messages.rend() ? std::nullopt : std::optional<Message>(*found);
}

Message require(const std::vector<std::string>& messages, std::string_view start) {
    if (auto message = lastOf(messages, start))
        return *message;
    throw Error({}, "the compiler gave no line that starts '{}'; it said: {}", start,
                messages.empty() ? "nothing" : join(messages, "; "));
}

/// Mali runs a vertex shader as two: the position for every vertex, and the rest for those that survive culling.
StageCost readMali(Stage stage, const std::vector<std::string>& messages) {
    std::vector<Message> parts;
    for (const char* start : {"MESA_SHADER_POSITION shader", "MESA_SHADER_VARYING shader"}) {
        if (const auto part = lastOf(messages, start); part && stage == Stage::Vertex)
            parts.push_back(*part);
    }
    if (parts.empty())
        parts.push_back(
            require(messages, stage == Stage::Vertex ? "MESA_SHADER_VERTEX shader" : "MESA_SHADER_FRAGMENT shader"));
    constexpr std::array<std::pair<const char*, const char*>, 10> units{{{"arith", "arithmetic"},
                                                                         {"fma", "fma"},
                                                                         {"cvt", "conversion"},
                                                                         {"sfu", "special functions"},
                                                                         {"texture", "texture"},
                                                                         {"t", "texture"},
                                                                         {"vary", "varying"},
                                                                         {"v", "varying"},
                                                                         {"ldst", "load/store"},
                                                                         {"ls", "load/store"}}};
    StageCost cost;
    for (const Message& part : parts) {
        cost.instructions += part("inst", "instrs");
        cost.cycles = cost.cycles.value_or(0) + part("cycles");
        cost.spills = cost.spills.value_or(0) + part("spills");
        cost.loops = cost.loops.value_or(0) + part("loops");
        cost.occupancy = std::min(cost.occupancy.value_or(part("threads")), part("threads"));
        for (const auto& [key, unit] : units) {
            if (part.has(key))
                cost.cyclesByUnit[unit] += part(key);
        }
        cost.line += (cost.line.empty() ? "" : "\n") + part.line;
    }
    if (!cost.cyclesByUnit.empty())
        cost.limitingUnit =
            std::ranges::max_element(cost.cyclesByUnit, {}, [](const auto& unit) { return unit.second; })->first;
    return cost;
}

} // namespace

StageCost readFigures(Backend backend, Stage stage, const std::vector<std::string>& messages) {
    const auto find = [&](const char* vertex, const char* fragment) {
        return require(messages, stage == Stage::Vertex ? vertex : fragment);
    };
    switch (backend) {
    case Backend::Radv: {
        const Message said = find("vertex shader", "fragment shader");
        return {.instructions = said("instructions"),
                .registers = said("vgprs"),
                .spills = said("spilled vgprs"),
                .loops = said("loops"),
                .occupancy = said("subgroups per simd"),
                .inverseThroughput = said("inverse throughput"),
                .latency = said("latency"),
                .line = said.line};
    }
    case Backend::Nouveau: {
        // It gives only the bytes of local memory, which is where registers spill.
        const Message said = find("type: 0,", "type: 4,");
        return {.instructions = said("inst"), .registers = said("gpr"), .spills = said("local") / 4, .line = said.line};
    }
    case Backend::Asahi: {
        const Message said = find("VS shader", "FS shader");
        return {.instructions = said("instrs", "inst"),
                .registers = said("gprs"),
                .spills = said("spills"),
                .loops = said("loops"),
                .occupancy = said("threads"),
                .line = said.line};
    }
    case Backend::Freedreno: {
        // Its nops wait for results while other waves run, and its stores to private memory are spills.
        const Message said = find("VERT shader", "FRAG shader");
        return {.instructions = said("non-nops"),
                .registers = said("full"),
                .spills = said("stp"),
                .loops = said("loops"),
                .occupancy = said("waves"),
                .line = said.line};
    }
    case Backend::V3d: {
        const Message said = find("MESA_SHADER_VERTEX shader", "MESA_SHADER_FRAGMENT shader");
        return {.instructions = said("inst", "instrs"),
                .registers = said("max-temps"),
                .spills = said("spills"),
                .loops = said("loops"),
                .occupancy = said("threads"),
                .line = said.line};
    }
    case Backend::Panfrost: break;
    }
    return readMali(stage, messages);
}

} // namespace toon::compiler
