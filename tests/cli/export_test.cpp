#include "support/project.h"

namespace toon {
namespace {

using Export = Project;

TEST_F(Export, EveryBuiltInShaderPassesGlslangValidatorForGlAndEs) {
    for (const std::string options : {"--api gl", "--api gles", "--api gles --mediump"}) {
        ASSERT_EQ(toonbench("export builtin --out glsl " + options).status, 0);
        std::vector<std::string> command{"glslangValidator"};
        for (const auto& entry : fs::recursive_directory_iterator("glsl")) {
            if (entry.is_regular_file())
                command.push_back(entry.path());
        }
        EXPECT_EQ(command.size(), 1U + 2 * 42);
        const ProcessResult run = runProcess(command);
        EXPECT_EQ(run.status, 0) << run.out;
        EXPECT_THAT(read("glsl/outline-hull/hull.vert"),
                    testing::StartsWith(options == "--api gl" ? "#version 330 core\n" : "#version 300 es\n"));
    }
}

TEST_F(Export, KeepsAnEditedFileAndNamesABrokenShader) {
    writeSmallSuite();
    edit("suite.toml", "[variants.flat]", "[variants.flat]\npasses = [{ name = '../up' }]");
    edit("bands.frag", "in vec3", "#include \"absent\"\nin vec3");
    const ProcessResult run = toonbench("export --out glsl");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, testing::StartsWith("bands.frag:1: cannot find the include 'absent'"));
    edit("glsl/flat/pass..-up.frag", "0.4", "0.5");
    EXPECT_EQ(toonbench("export --out glsl").status, 2);
    EXPECT_THAT(read("glsl/flat/pass..-up.frag"), HasSubstr("0.5"));
}

} // namespace
} // namespace toon
