#include "support/project.h"

#include "base/text.h"
#include "results/json.h"

namespace toon {

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

Project::Project() {
    fs::current_path(scratch.path());
}

Project::~Project() {
    fs::current_path(previous);
}

void Project::edit(const fs::path& file, std::string_view from, std::string_view to) {
    ASSERT_THAT(read(file), HasSubstr(std::string(from)));
    write(file, replaceAll(read(file), from, to));
}

void Project::writeSmallSuite() {
    write("suite.toml", R"(size = [96, 96]
meshes = ["sphere", "cube"]
[variants.bands]
fragment = "bands.frag"
uniforms = { levels = 3 }
[variants.flat]
fragment = "flat.frag"
)");
    write("bands.frag", R"(in vec3 worldNormal;
uniform vec3 lightDirection;
uniform float levels;
out vec4 color;
void main() {
    float h = dot(normalize(worldNormal), lightDirection) * 0.5 + 0.5;
    color = vec4(0.9, 0.2 + 0.7 * floor(h * levels) / levels, 0.3, 1.0);
}
)");
    write("flat.frag", "out vec4 color;\nvoid main() {\n    color = vec4(0.2, 0.4, 0.6, 1.0);\n}\n");
}

void Project::slowDown() {
    edit("flat.frag", "1.0);",
         "1.0);\n for (int i = 0; i < 1500; ++i) color.r += 1e-9 * sin(color.r + gl_FragCoord.x);");
}

std::string Project::git(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"git", "-c", "user.name=test", "-c", "user.email=test@example.org"});
    const ProcessResult run = runProcess(arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
}

ProcessResult Project::toonbench(std::string_view arguments) {
    std::vector<std::string> command{"env", "-u", "GITHUB_ACTIONS"};
    bool hasProgram = false;
    for (const std::string_view word : split(arguments, ' ')) {
        if (!hasProgram && !contains(word, "=")) {
            command.push_back(programDir / "toonbench");
            hasProgram = true;
        }
        command.emplace_back(word);
    }
    return runProcess(command);
}

Results Project::results(const fs::path& folder) {
    return loadResults(folder);
}

CaseResult Project::resultOf(const std::string& id, const fs::path& folder) {
    const Results all = results(folder);
    return all.cases.at(std::size_t(std::ranges::find(all.cases, id, &CaseResult::id) - all.cases.begin()));
}

const Suite& builtInSuite() {
    static const Suite suite = loadSuite(sourceDir / "shaders/suite.toml");
    return suite;
}

Case builtInCase(const std::string& id) {
    const std::vector<Case>& cases = builtInSuite().cases;
    return cases.at(std::size_t(std::ranges::find(cases, id, &Case::id) - cases.begin()));
}

} // namespace toon
