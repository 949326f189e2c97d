#include "device/gl/context.h"
#include "measure/rig.h"
#include "support/fake_device.h"
#include "support/project.h"

namespace toon {
namespace {

gl::Candidate working(const std::string& renderer, bool isSoftware) {
    return {"EGL device", false, [=](Api) { return gl::Context{{.renderer = renderer, .software = isSoftware}}; },
            !isSoftware};
}

const gl::Candidate broken{"EGL device 0", false, [](Api) -> gl::Context { throw Error("no driver could be started"); },
                           true};
const gl::Candidate software = working("llvmpipe", true);

DeviceInfo chosen(const std::vector<gl::Candidate>& candidates, const std::string& selector = "",
                  const std::vector<std::string>& files = {}) {
    unsetenv("GALLIUM_DRIVER");
    unsetenv("LIBGL_ALWAYS_SOFTWARE");
    return gl::chooseContext(candidates, {selector}, files).device;
}

TEST(DeviceChoice, ANumberThatIsNoPositionIsPartOfAName) {
    const std::vector candidates{software, working("GeForce RTX 3060", false), working("GeForce RTX 4090", false)};
    EXPECT_EQ(chosen(candidates).renderer, "GeForce RTX 3060");
    EXPECT_EQ(chosen(candidates, "4090").renderer, "GeForce RTX 4090");
    EXPECT_EQ(chosen(candidates, "0").renderer, "llvmpipe");
    EXPECT_THAT(errorOf([&] { chosen(candidates, "7"); }), HasSubstr("no device matches '7'"));
}

TEST(DeviceChoice, SoftwareThatStandsInForHardwareSaysSoUnlessItWasAskedFor) {
    EXPECT_EQ(chosen({software}).standsInFor, "");
    EXPECT_EQ(chosen({broken, software}).standsInFor, "EGL device 0: no driver could be started");
    EXPECT_THAT(chosen({software}, "", {"/dev/dri/renderD128"}).standsInFor,
                testing::StartsWith("/dev/dri/renderD128: "));
    EXPECT_EQ(chosen({broken, software}, "llvmpipe").standsInFor, "");
    EXPECT_EQ(chosen({broken, software, working("Radeon", false)}).standsInFor, "");
}

TEST(DeviceChoice, AStandInIsNotTimed) {
    const RunOptions run{{}, [](const DeviceUse&) {
                             auto device = std::make_unique<FakeDevice>(FakeDevice::Script());
                             device->description = chosen({broken, software});
                             return device;
                         }};
    EXPECT_EQ(
        errorOf([&] { workerRig(run, {}, {}); }),
        "a GPU could not be opened (EGL device 0: no driver could be started), and the times of llvmpipe, a software "
        "renderer would say nothing about it; to time that all the same, pass --device llvmpipe");
}

} // namespace
} // namespace toon
