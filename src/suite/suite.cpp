#include "suite/suite.h"

#include "base/limits.h"
#include "base/text.h"
#include "shader/gpu_names.h"
#include "suite/built_in.h"
#include "suite/sweep.h"

#include <algorithm>
#include <utility>

namespace toon {
namespace {

/// Everything that a variant inherits from the suite and from what it extends.
struct Settings {
    Variant variant;
    PassSpec pass;
    std::optional<Field> passes;
    std::vector<Axis> axes;

    Field::Readers sharedReaders() {
        return sceneReaders(variant.scene) +
               Field::Readers{
                   {"meshes", [this](const Field& f) { variant.meshes = readMeshes(f); }},
                   {"fit", [this](const Field& f) { variant.fit = f.flag(); }},
                   {"tolerance",
                    [this](const Field& f) { variant.tolerance = readTolerance(f).over(variant.tolerance); }},
                   {"waive", [this](const Field& f) { readWaivers(f, variant.waivers); }},
                   {"poses", [this](const Field& f) { readPoses(f, axes); }},
                   {"sweep", [this](const Field& f) { readSweep(f, axes); }}};
    }
};

toml::table parseToml(std::string_view text, const fs::path& file) {
    // toml++ limits the nesting of values but not of dotted keys, and frees tables recursively.
    constexpr std::size_t mostDots = 4096;
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        std::size_t dots = 0;
        for (const char letter : line) {
            dots = letter == ',' ? 0 : dots + (letter == '.' ? 1 : 0);
            if (dots > mostDots)
                throw Error({file, number}, "keys are nested deeper than the limit of {}", mostDots);
        }
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw Error({file, int(error.source().begin.line)}, "{}", error.description());
    }
}

/// The variants of the suites that come with toonbench, read when one is first extended.
class BuiltIns {
public:
    /// The table of variants that has this one, if any.
    std::optional<Field> holding(const std::string& name, std::vector<std::string>& names) {
        for (const char* suite : {"suite.toml", "characters.toml"}) {
            const auto [entry, isNew] = documents.try_emplace(builtInSuites() / suite);
            if (isNew)
                entry->second = parseToml(readText(entry->first), entry->first);
            std::optional<Field> variants = Field(suite, entry->second, entry->first).find("variants");
            if (variants->find(name))
                return variants;
            for (const Field& each : variants->entries())
                names.push_back("builtin:" + each.name());
        }
        return {};
    }

private:
    std::map<fs::path, toml::table> documents;
};

void applyVariant(Settings& settings, const Field& table, const Field& all, BuiltIns& builtIns, std::size_t depth) {
    if (const auto base = table.find("extends")) {
        constexpr std::string_view prefix = "builtin:";
        const bool isBuiltIn = base->text().starts_with(prefix) && !all.find(base->text());
        const std::string name = base->text().substr(isBuiltIn ? prefix.size() : 0);
        std::vector<std::string> names;
        const std::optional<Field> holder = isBuiltIn ? builtIns.holding(name, names) : all;
        const auto parent = holder ? holder->find(name) : std::nullopt;
        if (!parent) {
            for (const Field& entry : all.entries())
                names.push_back(entry.name());
            throw Error(base->place(), "there is no variant '{}'{}", base->text(), didYouMean(base->text(), names));
        }
        if (depth > limits::includeDepth)
            throw Error(base->place(), "`extends` leads in a circle");
        if (isBuiltIn)
            settings.pass.dialect = Dialect::Glsl;
        applyVariant(settings, *parent, *holder, builtIns, depth + 1);
    }
    table.read(Field::Readers{{"extends", skip},
                              {"passes", [&](const Field& f) { settings.passes = f; }},
                              {"targets",
                               [&](const Field& f) {
                                   for (const Field& entry : f.entries())
                                       settings.variant.targets[entry.name()] = readTarget(entry);
                               }}} +
               settings.sharedReaders() + passReaders(settings.pass));
}

std::vector<PassSpec> readPassList(const Field& list, const PassSpec& defaults) {
    std::vector<PassSpec> passes;
    bool hasShaded = false;
    if (list.items().empty() || list.items().size() > limits::passes)
        list.expected(fmt::format("a list of 1 to {} passes", limits::passes));
    for (const Field& item : list.items()) {
        PassSpec& pass = passes.emplace_back(defaults);
        pass.name = fmt::format("pass{}", passes.size());
        pass.place = item.place();
        item.read(Field::Readers{{"name", [&](const Field& f) { pass.name = f.text(); }}} + passReaders(pass));
        // A face's own shader is meant for the pass that shades the mesh, and not for an outline that has its own.
        const bool shades = !pass.state.fullscreen && std::ranges::count(pass.state.outputs, frameTarget) > 0;
        if (shades && !std::exchange(hasShaded, true))
            continue;
        for (PassSpec& changes : std::span(pass.materials).first(defaults.materials.size()))
            std::erase_if(changes.given, [&](const std::string& key) {
                return item.find(key) || (key == "fragment" && pass.state.outputs.empty());
            });
    }
    return passes;
}

Study readStudy(const Field& table) {
    Study study;
    const auto readCounts = [&](const Field& f) {
        study.repeatCounts = f.numbers(f.items().size());
        if (study.repeatCounts.size() < 2 ||
            std::ranges::adjacent_find(study.repeatCounts, std::greater_equal()) != study.repeatCounts.end())
            f.expected("two numbers or more, in rising order");
    };
    const auto readInputs = [&](const Field& f) {
        for (const Field& entry : f.entries())
            readDefines(entry, study.inputs.emplace_back(entry.name(), Defines()).second);
    };
    table.read({{"title", [&](const Field& f) { study.title = f.text(); }},
                {"quality", [&](const Field& f) { study.quality = f.choice<Study::Quality>(Study::qualityNames); }},
                {"baseline", [&](const Field& f) { study.baseline = f.text(); }},
                {"slope", [&](const Field& slope) {
                     slope.read({{"uniform", [&](const Field& f) { study.repeatUniform = f.text(); }},
                                 {"values", readCounts},
                                 {"inputs", readInputs}});
                     if (study.repeatUniform.empty() || study.repeatCounts.empty())
                         slope.expected("a table with `uniform` and `values`");
                     if (study.inputs.empty())
                         study.inputs.emplace_back("alone", Defines());
                 }}});
    return study;
}

std::vector<std::string> readGpus(const Field& list) {
    if (list.isText() && lowercase(list.text()) == "available")
        return {};
    if (!list.isList() || list.items().empty())
        list.expected(R"(a list of GPUs such as ["mali-g52"], or "available")");
    std::vector<std::string> names;
    for (const Field& item : list.items())
        names.emplace_back(gpuNames[item.choice<std::size_t>(gpuNames)]);
    return names;
}

class CaseList {
public:
    void add(Settings settings, std::optional<glm::ivec2> size) {
        if (size && std::erase_if(settings.axes, [](const Axis& axis) {
                        return axis.kind == Axis::Kind::Scene && axis.name == "size";
                    }) > 0)
            settings.variant.resizing = Variant::Resizing::Sweep;
        const std::size_t room = (limits::cases - cases.size()) / settings.variant.meshes.size();
        for (Variant& point : sweepVariant(settings.variant, settings.axes, room)) {
            if (point.resizing == Variant::Resizing::None && size && size != point.scene.size)
                point.resizing = Variant::Resizing::Size;
            point.scene.size = size.value_or(point.scene.size);
            checkName(point.fullName(), "variant", point.place);
            checkPasses(point);
            const auto variant = std::make_shared<const Variant>(std::move(point));
            for (const auto& mesh : settings.variant.meshes)
                add(variant, mesh);
        }
    }

    std::vector<Case> take() { return std::move(cases); }

private:
    void add(const std::shared_ptr<const Variant>& variant, const std::shared_ptr<const MeshSpec>& mesh) {
        const std::string id = variant->fullName() + "/" + mesh->name;
        // Letter case counts for nothing on the file systems of Windows and macOS.
        if (const auto [earlier, isNew] = indexOfId.try_emplace(lowercase(id), cases.size()); !isNew) {
            const Case& other = cases[earlier->second];
            const bool sameVariant = other.variant == variant;
            throw Error(sameVariant ? mesh->place : variant->place,
                        "two cases have the id '{}', this and the one from line {}{}", id,
                        (sameVariant ? other.mesh->place : other.variant->place).line,
                        sameVariant ? "; name one with { mesh = \"...\", name = \"...\" }" : "");
        }
        // Ranking compares all pairs, and every case of a group is held on the GPU at once.
        constexpr std::size_t largestGroup = 128;
        std::string group = fmt::format("{} at {}x{}", mesh->name, variant->scene.size.x, variant->scene.size.y);
        if (const std::size_t part = groupSizes[group]++ / largestGroup; part > 0)
            group += fmt::format(", part {}", part + 1);
        cases.push_back({id, variant, mesh, group, cases.size()});
    }

    std::vector<Case> cases;
    std::map<std::string, std::size_t> indexOfId;
    std::map<std::string, std::size_t> groupSizes;
};

} // namespace

std::string Variant::fullName() const {
    std::string full = name;
    for (const auto& [key, value] : point)
        full += fmt::format("{}{}={}", full.size() == name.size() ? '@' : ',', key, value);
    return full;
}

std::string rankingOf(const Case& source, bool isStudy) {
    std::string point;
    for (const auto& [key, value] : source.variant->point) {
        if (isStudy && key != "size")
            point += fmt::format("{}{}={}", point.empty() ? "; " : " ", key, value);
    }
    return source.group + point;
}

Suite parseSuite(std::string_view text, const fs::path& file, std::optional<glm::ivec2> size) {
    const toml::table document = parseToml(text, file);
    const Field root("the suite", document, file);
    Suite suite{.file = file, .digest = digestOf(text), .references = file.parent_path() / "references"};
    Settings shared{{.meshes = standardMeshes({file, 1}), .origin = std::make_shared<char>()}};
    root.read(Field::Readers{{"variants", skip},
                             {"references", [&](const Field& f) { suite.references = f.path(); }},
                             {"budget", [&](const Field& f) { suite.budget = f.number(0.001, 1e6); }},
                             {"gpus", [&](const Field& f) { suite.gpus = readGpus(f); }},
                             {"study", [&](const Field& f) { suite.study = readStudy(f); }}} +
              shared.sharedReaders() + sourceReaders(shared.pass));
    const auto variants = root.find("variants");
    if (!variants || variants->entries().empty())
        throw Error({file, 1}, "the suite has no variants; add a table such as [variants.mine]");

    CaseList cases;
    BuiltIns builtIns;
    for (const Field& table : variants->entries()) {
        Settings settings = shared;
        applyVariant(settings, table, *variants, builtIns, 0);
        settings.variant.name = table.name();
        settings.variant.place = settings.pass.place = table.place();
        settings.variant.passes =
            settings.passes ? readPassList(*settings.passes, settings.pass) : std::vector{settings.pass};
        cases.add(std::move(settings), size);
    }
    suite.cases = cases.take();
    return suite;
}

Suite loadSuite(const fs::path& file, std::optional<glm::ivec2> size) {
    requireExists(file, {});
    return parseSuite(readText(file), fs::absolute(file).lexically_normal(), size);
}

} // namespace toon
