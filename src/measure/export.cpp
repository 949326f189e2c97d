#include "measure/export.h"

#include "base/text.h"
#include "measure/pool.h"
#include "measure/protocol.h"
#include "plan/planner.h"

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

/// A pass's first program goes by its name alone. Each further one has its mesh, its material or both in the name.
std::vector<StageFile> filesOf(std::span<const Case> cases, plan::Planner& planner) {
    std::vector<StageFile> files;
    std::set<std::string> taken;
    std::map<std::string, std::set<Digest>> programsOf;
    for (const Case& source : cases) {
        const plan::FramePlan plan = planner.plan(source);
        for (const plan::Pass& pass : plan.passes) {
            for (const plan::Draw& draw : pass.draws) {
                if (!draw.program->doubts.empty())
                    throw Error(draw.program->doubts);
                std::string name = plan.stepNames[pass.step];
                std::set<Digest>& known = programsOf[name];
                if (!known.insert(draw.program->tokens).second)
                    continue;
                name += known.size() > 1 && &source != cases.data() ? "." + source.mesh->name : "";
                name += &draw != pass.draws.data() ? "." + draw.material : "";
                name = fileNameFor(name, taken);
                files.push_back({name + ".vert", withSignature(flatten(draw.program->vertex))});
                files.push_back({name + ".frag", withSignature(flatten(draw.program->fragment))});
            }
        }
    }
    return files;
}

} // namespace

Exported exportShaders(const std::vector<Case>& cases, const RunOptions& run, const fs::path& folder) {
    std::vector<const Variant*> variants;
    std::vector<std::vector<Case>> casesOf;
    for (const Case& each : cases) {
        if (variants.empty() || variants.back() != each.variant.get()) {
            variants.push_back(each.variant.get());
            casesOf.emplace_back();
        }
        casesOf.back().push_back(each);
    }
    std::vector<VariantFiles> made(variants.size());
    Work work{variants.size(), 1, run.timeoutSeconds()};
    work.start = [&] {
        return [&, planner = std::make_shared<plan::Planner>(run.glsl)](std::size_t job) {
            VariantFiles own;
            own.failure = attempt([&] { own.files = filesOf(casesOf[job], *planner); });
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
