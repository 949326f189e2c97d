#include "report/undefined.h"

#include "base/text.h"

#include <set>

namespace toon {
namespace {

double valueOf(const UndefinedUse& use, std::size_t index) {
    return index < use.values.size() ? use.values[index] : 0;
}

std::string valuesOf(const UndefinedUse& use) {
    const double a = valueOf(use, 0);
    const double b = valueOf(use, 1);
    switch (use.kind) {
    case Undefined::Pow: return fmt::format(": pow({:.7g}, {:.7g})", a, b);
    case Undefined::Smoothstep: return fmt::format(": smoothstep({:.7g}, {:.7g}, x)", a, b);
    case Undefined::Sqrt:
    case Undefined::Log:
    case Undefined::Asin:
    case Undefined::Acos: return fmt::format(": {}({:.8g})", use.subject, a);
    case Undefined::Index: return fmt::format(": it is {:g}, and there are {:g} elements", a, b);
    case Undefined::Overflow: return fmt::format(": it is {:.7g}, past 65504", a);
    default: return {};
    }
}

} // namespace

std::string titleOf(const UndefinedUse& use) {
    switch (use.kind) {
    case Undefined::Pow:
        return valueOf(use, 0) < 0 ? "pow of a negative base" : "pow of 0 to a power that is not above 0";
    case Undefined::Smoothstep:
        return valueOf(use, 0) == valueOf(use, 1) ? "smoothstep with equal edges" : "smoothstep with reversed edges";
    case Undefined::Atan: return "atan of (0, 0)";
    case Undefined::Normalize: return fmt::format("normalize of `{}`, which is zero", use.subject);
    case Undefined::Division: return fmt::format("division by `{}`, which is zero", use.subject);
    case Undefined::Index: return fmt::format("an index out of range of `{}`", use.subject);
    case Undefined::Unset:
        return use.subject.starts_with("the ") ? use.subject + " is not wholly set"
                                               : fmt::format("`{}` is read before it is set", use.subject);
    case Undefined::Overflow:
        return fmt::format("overflow of {0}{1}{0} under mediump", use.subject.starts_with("the ") ? "" : "`",
                           use.subject);
    default: return use.subject + " out of range";
    }
}

Diagnostic describe(const UndefinedUse& use) {
    return {use.place, fmt::format("undefined: {}{}; in {}{} of pass '{}', first at ({}, {})", titleOf(use),
                                   valuesOf(use), use.isInVertex ? "a vertex behind " : "",
                                   counted(use.pixels, "pixel"), use.pass, use.first[0], use.first[1])};
}

Diagnostics undefinedWarnings(const Results& run) {
    std::map<std::pair<Place, Undefined>, std::pair<Diagnostic, std::size_t>> found;
    for (const CaseResult& result : run.cases) {
        for (const UndefinedUse& use : result.picture.undefined) {
            if (!use.waiver.empty())
                continue;
            auto& [first, count] = found[{use.place, use.kind}];
            if (count++ == 0)
                first = {use.place, describe(use).text + " in " + result.id};
        }
    }
    Diagnostics warnings;
    for (const auto& [key, entry] : found)
        warnings.push_back(
            {key.first, entry.first.text + (entry.second > 1 ? fmt::format(" and {} more", entry.second - 1) : "")});
    return warnings;
}

std::vector<std::string> waivedLines(const Results& run) {
    std::set<std::string> lines;
    for (const CaseResult& result : run.cases) {
        for (const UndefinedUse& use : result.picture.undefined) {
            if (!use.waiver.empty())
                lines.insert(use.place.says(titleOf(use) + ": " + use.waiver));
        }
        if (const auto& bad = result.picture.badValues; bad && !bad->waiver.empty())
            lines.insert(fmt::format("{}: NaN or infinity: {}", result.variant, bad->waiver));
    }
    return {lines.begin(), lines.end()};
}

} // namespace toon
