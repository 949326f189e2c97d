#include "device/browser/naming.h"

#include <gmock/gmock.h>

namespace toon::browser {
namespace {

TEST(BrowserNames, HoldTheBrowserAndTheGpuButNoVersion) {
    const DeviceInfo phone =
        describeBrowser("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 "
                        "Mobile Safari/537.36",
                        "ANGLE (Qualcomm, Adreno (TM) 660, OpenGL ES 3.2)", "Google Inc. (Qualcomm)");
    EXPECT_EQ(phone.renderer, "Chromium (Android) on Adreno (TM) 660");
    EXPECT_EQ(phone.version, "Chromium 131, ANGLE on OpenGL ES 3.2");
    EXPECT_EQ(phone.key(), "chromium-android-adreno-660");
    EXPECT_FALSE(phone.software);
    EXPECT_EQ(describeBrowser(
                  "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile/15E148 Safari/604.1",
                  "Apple GPU", "Apple Inc.")
                  .key(),
              "safari-iphone-apple-gpu");
}

TEST(BrowserNames, AreSafeAsFileNamesWhateverThePageSays) {
    const DeviceInfo device = describeBrowser("", "../../etc\x1B[2J" + std::string(5000, 'x'), "");
    EXPECT_THAT(device.key(), testing::MatchesRegex("[a-z0-9-]{1,120}"));
    EXPECT_THAT(device.renderer, testing::Not(testing::HasSubstr("\x1B")));
}

} // namespace
} // namespace toon::browser
