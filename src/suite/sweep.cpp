#include "suite/sweep.h"

#include "base/limits.h"
#include "base/text.h"

#include <algorithm>

namespace toon {
namespace {

void setAxis(std::vector<Axis>& axes, Axis axis) {
    const auto same = std::ranges::find(axes, axis.name, &Axis::name);
    (same == axes.end() ? axes.emplace_back() : *same) = std::move(axis);
    std::erase_if(axes, [](const Axis& each) { return each.values.empty(); });
}

std::string labelOf(const Field& value, std::size_t index) {
    if (value.isNumber())
        return fmt::format("{}", value.number());
    if (value.isFlag())
        return value.flag() ? "true" : "false";
    if (value.isText())
        return fs::path(replaceAll(value.text(), "#", "")).filename();
    if (value.isTable())
        return std::to_string(index + 1);
    std::vector<std::string> parts;
    for (const Field& item : value.items())
        parts.push_back(labelOf(item, index));
    return join(parts, "x");
}

void applyValue(Variant& variant, const Axis& axis, std::size_t index) {
    const Field& value = axis.values[index];
    const Field::Readers readers = sceneReaders(variant.scene);
    if (axis.kind == Axis::Kind::Pose)
        value.read(readers);
    if (axis.kind == Axis::Kind::Scene)
        std::ranges::find(readers, axis.name, &Field::Readers::value_type::first)->second(value);
    for (PassSpec& pass : variant.passes) {
        if (axis.kind == Axis::Kind::Uniform)
            readUniform(axis.name, value, pass.uniforms);
        if (axis.kind == Axis::Kind::Define)
            pass.defines[axis.name] = readDefine(value);
        // The case's id names the swept value, so no material may put another in its place.
        const auto yield = [&](auto& own) {
            if (axis.kind == Axis::Kind::Define)
                own.defines.erase(axis.name);
            if (axis.kind == Axis::Kind::Uniform)
                std::erase_if(own.uniforms, [&](const auto& entry) { return rootName(entry.first) == axis.name; });
        };
        for (auto& [position, own] : pass.material)
            yield(own);
        std::ranges::for_each(pass.materials, yield);
    }
    variant.point.emplace_back(axis.name, axis.kind == Axis::Kind::Pose ? value.name() : labelOf(value, index));
}

} // namespace

void readSweep(const Field& table, std::vector<Axis>& axes) {
    const auto each = [&](Axis::Kind kind) {
        return [&axes, kind](const Field& group) {
            for (const Field& entry : group.entries())
                setAxis(axes, {kind, entry.name(), entry.items()});
        };
    };
    const auto scene = [&](const Field& f) { setAxis(axes, {Axis::Kind::Scene, f.name(), f.items()}); };
    table.read({{"uniforms", each(Axis::Kind::Uniform)},
                {"defines", each(Axis::Kind::Define)},
                {"size", scene},
                {"samples", scene},
                {"time", scene}});
}

void readPoses(const Field& table, std::vector<Axis>& axes) {
    setAxis(axes, {Axis::Kind::Pose, "pose", table.entries()});
}

std::vector<Variant> sweepVariant(const Variant& variant, const std::vector<Axis>& axes, std::size_t most) {
    double count = 1;
    for (const Axis& axis : axes)
        count *= double(axis.values.size());
    if (count > double(most))
        throw Error(variant.place, "with this variant the suite passes the limit of {} cases", grouped(limits::cases));

    std::vector<Variant> variants{variant};
    for (const Axis& axis : axes) {
        std::vector<Variant> next;
        for (const Variant& base : variants) {
            for (std::size_t index = 0; index < axis.values.size(); ++index)
                applyValue(next.emplace_back(base), axis, index);
        }
        variants = std::move(next);
    }
    return variants;
}

} // namespace toon
