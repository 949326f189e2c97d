#include "measure/export.h"

#include "base/text.h"
#include "measure/pool.h"
#include "measure/protocol.h"

namespace toon {
namespace {

struct StageFile {
    std::string name;
    std::string text;
};
TOON_WIRE(StageFile, name, text)

struct VariantFiles {
    Failure failure;
    std::vector<StageFile> files;
};
TOON_WIRE(VariantFiles, failure, files)

constexpr std::string_view signature = "// Written by `toonbench export`: ";

/// The last line proves that the file is an export, and has not been edited since.
std::string withSignature(std::string_view text) {
    return fmt::format("{}{}{}\n", text, signature, digestOf(text).hex());
}

bool isUntouchedExport(const fs::path& file) {
    const std::string text = isFile(file) ? readFile(file, SIZE_MAX) : "";
    return text == withSignature(std::string_view(text).substr(0, text.rfind(signature)));
}

/// A pass's name is free text.
std::string fileNameFor(std::string name, std::set<std::string>& taken) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; }, '-');
    name = name.empty() || name.starts_with('.') ? "pass" + name : name;
    std::string free = name;
    for (int number = 2; !taken.insert(lowercase(free)).second; ++number)
        free = fmt::format("{}-{}", name, number);
    return free;
}

std::vector<StageFile> filesOf(const Variant& variant, const GlslTarget& target) {
    const plan::Shaders shaders = plan::shadersOf(variant.passes, target);
    std::vector<StageFile> files;
    std::set<std::string> taken;
    for (const plan::Shaders::Stages& stages : shaders.passes) {
        if (!stages.program->doubts.empty())
            throw Error(stages.program->doubts);
        const std::string name = fileNameFor(stages.pass.name, taken);
        files.push_back({name + ".vert", withSignature(flatten(stages.program->vertex))});
        files.push_back({name + ".frag", withSignature(flatten(stages.program->fragment))});
    }
    return files;
}

} // namespace

Exported exportShaders(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder) {
    std::vector<const Variant*> variants;
    for (const Case& each : cases) {
        if (variants.empty() || variants.back() != each.variant.get())
            variants.push_back(each.variant.get());
    }
    std::vector<VariantFiles> made(variants.size());
    Work work{variants.size(), 1, run.timeoutSeconds()};
    work.start = [&] {
        return [&](std::size_t job) {
            VariantFiles own;
            own.failure = attempt([&] { own.files = filesOf(*variants[job], run.glsl); });
            return pack(own);
        };
    };
    work.done = [&](std::size_t job, const std::string& reply) { made[job] = unpack<VariantFiles>(reply); };
    work.lost = [&](std::size_t job, const std::string& why) {
        made[job].failure.errors = {{variants[job]->place, why}};
    };
    runWork(work);

    std::map<fs::path, const std::string*> files;
    std::set<Diagnostic> errors;
    for (std::size_t i = 0; i < variants.size(); ++i) {
        errors.insert(made[i].failure.errors.begin(), made[i].failure.errors.end());
        for (const StageFile& stage : made[i].files) {
            const fs::path file = folder / variants[i]->fullName() / stage.name;
            if (isTaken(file) && !isUntouchedExport(file))
                throw Error({file},
                            "this is not an export, or has been edited since, so it is kept; choose another --out");
            files[file] = &stage.text;
        }
    }
    Exported exported{{}, {errors.begin(), errors.end()}};
    for (const auto& [file, text] : files)
        writeFileAtomically(exported.written.emplace_back(file), *text);
    return exported;
}

} // namespace toon
