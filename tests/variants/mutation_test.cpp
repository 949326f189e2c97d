#include "base/text.h"
#include "image/codec.h"
#include "support/drawing.h"

namespace toon {
namespace {

using Change = std::function<void(Uniform&)>;

Case withUniform(const Case& source, const std::string& name, const Change& change) {
    return source.with([&](Variant& variant) {
        for (PassSpec& pass : variant.passes) {
            if (const auto found = pass.uniforms.find(name); found != pass.uniforms.end())
                change(found->second);
        }
    });
}

Uniforms uniformsOf(const Case& source) {
    Uniforms all;
    for (const PassSpec& pass : source.variant->passes)
        all.insert(pass.uniforms.begin(), pass.uniforms.end());
    return all;
}

double towardsMiddle(double value, double step) {
    return value > 0.5 ? value - step : value + step;
}

/// One nudge for each number, each colour's green, each stop of a ramp, and each image's filter.
std::vector<Change> nudgesFor(const Uniform& uniform) {
    std::vector<Change> nudges;
    if (!uniform.texture) {
        for (std::size_t i = 0; i < uniform.numbers.size(); ++i) {
            const bool isWhole = uniform.numbers.size() == 1 && uniform.numbers[0] == std::floor(uniform.numbers[0]);
            nudges.emplace_back([=](Uniform& u) {
                u.numbers[i] = isWhole ? std::floor(u.numbers[i] * 1.1) + 1 : towardsMiddle(u.numbers[i], 0.025);
            });
        }
    } else if (!uniform.numbers.empty()) {
        nudges.emplace_back([](Uniform& u) {
            u = colourUniform({u.numbers[0], towardsMiddle(u.numbers[1], 0.035), u.numbers[2], u.numbers[3]}, u.place);
        });
    } else if (!uniform.texture->files.empty()) {
        nudges.emplace_back([](Uniform& u) { u.texture->srgb = true; });
    }
    for (std::size_t i = 0; uniform.numbers.empty() && i < uniform.texture->stops.size(); ++i)
        nudges.emplace_back(
            [=](Uniform& u) { u.texture->stops[i].color.g = towardsMiddle(u.texture->stops[i].color.g, 0.035); });
    return nudges;
}

std::size_t changedPixels(const Image& a, const Image& b) {
    return scanImages(a, b, 2).changed.size();
}

using GpuMutation = Drawing;

TEST_F(GpuMutation, EveryNudgeBeyondDriverNoiseIsCaught) {
    int nudged = 0;
    int caught = 0;
    for (const Case& source : builtInSuite().cases) {
        if (source.mesh->name != "sphere" && source.mesh->name != "knot")
            continue;
        const Image reference = loadImage(builtInSuite().references / (source.id + ".png"));
        // The yardstick knows nothing of the comparison: the pixels that change when the mesh moves by 1/16 px.
        const Image shaken = draw(source.with([](Variant& variant) {
            variant.scene.model.translate = glm::dvec3(3.2e-4, 3.2e-4, 0) * variant.scene.camera.position.z / 3.2;
        }));
        ASSERT_TRUE(compareImages(reference, shaken).same) << source.id;
        const std::size_t noise = changedPixels(reference, shaken);
        const int caughtBefore = caught;
        for (const auto& [name, uniform] : uniformsOf(source)) {
            for (const Change& nudge : nudgesFor(uniform)) {
                const Image actual = draw(withUniform(source, name, nudge));
                const bool fails = !compareImages(reference, actual).same;
                EXPECT_TRUE(fails || changedPixels(reference, actual) <= noise)
                    << source.id << " " << name << ": " << changedPixels(reference, actual) << " px, noise " << noise;
                ++nudged;
                caught += int(fails);
            }
        }
        EXPECT_GT(caught, caughtBefore) << source.id;
    }
    fmt::print("{} nudges: {} caught, {} within driver noise\n", nudged, caught, nudged - caught);
}

TEST_F(GpuMutation, NoParameterValueGivesNanOrInfinity) {
    for (const Case& source : builtInSuite().cases) {
        if (source.mesh->name != "sphere")
            continue;
        // Looking straight down the light, so that d reaches 1 and the view vector is vertical.
        const Case small = source.with([](Variant& variant) {
            variant.scene.size = {49, 49};
            variant.scene.light.direction = variant.scene.camera.position =
                glm::dvec3(0, variant.scene.camera.position.z, 0);
        });
        for (const auto& [name, uniform] : uniformsOf(source)) {
            for (const double extreme : {name == "levels" ? 1.0 : 0.0, 1.0, 8.0}) {
                const Case changed =
                    withUniform(small, name, [&](Uniform& u) { std::ranges::fill(u.numbers, extreme); });
                EXPECT_FALSE(inspected(changed).badValues) << source.id << " " << name << " = " << extreme;
            }
        }
    }
}

using GpuBuiltInSuite = Project;

TEST_F(GpuBuiltInSuite, AFaintEditToEachShaderFailsEveryVariant) {
    fs::copy(sourceDir / "shaders", "shaders", fs::copy_options::recursive);
    fs::create_directory_symlink(sourceDir / "references", "references");
    for (const auto& file : fs::directory_iterator("shaders")) {
        if (file.path().extension() == ".frag" && contains(read(file), "fragColor"))
            write(file, replaceAll(read(file), "main()", "shade()") +
                            "void main() { shade(); fragColor.r -= 4.0 / 255.0; }\n");
    }
    EXPECT_EQ(toonbench("check shaders --filter */sphere").status, 1);
    EXPECT_GE(results().cases.size(), 29U);
    EXPECT_EQ(results().count(Status::Fail), results().cases.size());
}

TEST_F(GpuBuiltInSuite, PassesOnTheDefaultDevice) {
    const ProcessResult run = toonbench("check");
    EXPECT_EQ(run.status, 0) << run.out;
    EXPECT_EQ(results().count(Status::Pass), builtInSuite().cases.size());
    EXPECT_THAT(results().orphans, testing::IsEmpty());
}

TEST_F(GpuBuiltInSuite, PassesOnOpenGlEs) {
    const ProcessResult run = toonbench("check --api gles");
    EXPECT_EQ(results().count(Status::Pass), builtInSuite().cases.size()) << run.out;
    EXPECT_THAT(results().device.version, HasSubstr("OpenGL ES"));
}

TEST_F(GpuBuiltInSuite, PassesOnSoftpipeAndSkipsOnlyMsaa) {
    const ProcessResult run = toonbench("GALLIUM_DRIVER=softpipe check --device softpipe");
    EXPECT_EQ(run.status, 0) << run.out;
    for (const CaseResult& result : results().cases)
        EXPECT_EQ(result.status, result.variant == "specular-msaa" ? Status::Skipped : Status::Pass) << result.id;
    EXPECT_THAT(resultOf("specular-msaa/cube").message, HasSubstr("this device has no 4x MSAA"));
}

} // namespace
} // namespace toon
