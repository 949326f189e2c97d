#include "device/browser/naming.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <array>

namespace toon::browser {
namespace {

struct Sign {
    std::string_view mark;
    std::string_view name;
};

/// Each browser also claims to be those after it.
constexpr std::array<Sign, 8> browsers{{{"Edg/", "Edge"},
                                        {"SamsungBrowser/", "Samsung Internet"},
                                        {"OPR/", "Opera"},
                                        {"CriOS/", "Chrome"},
                                        {"FxiOS/", "Firefox"},
                                        {"Firefox/", "Firefox"},
                                        {"Chrome/", "Chromium"},
                                        {"Version/", "Safari"}}};

constexpr std::array<Sign, 6> systems{{{"Android", "Android"},
                                       {"iPhone", "iPhone"},
                                       {"iPad", "iPad"},
                                       {"Windows", "Windows"},
                                       {"Macintosh", "Mac"},
                                       {"CrOS", "ChromeOS"}}};

/// It goes into file names, terminals and reports.
std::string tidy(std::string_view text) {
    std::string plain(trim(text.substr(0, 100)));
    std::ranges::replace_if(
        plain, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
    return plain;
}

} // namespace

DeviceInfo describeBrowser(const std::string& userAgent, const std::string& renderer, const std::string& vendor) {
    const auto isClaimed = [&](const Sign& sign) { return contains(userAgent, sign.mark); };
    std::string name = "A browser";
    std::string version = "an unknown version";
    if (const auto browser = std::ranges::find_if(browsers, isClaimed); browser != browsers.end()) {
        const std::string rest = userAgent.substr(userAgent.find(browser->mark) + browser->mark.size());
        name = browser->name;
        version = name + " " + tidy(rest.substr(0, rest.find_first_of(". ")));
    }
    if (const auto system = std::ranges::find_if(systems, isClaimed); system != systems.end())
        name += fmt::format(" ({})", system->name);

    // ANGLE's form is "ANGLE (vendor, renderer, driver)".
    std::string gpu = renderer;
    if (const std::size_t first = gpu.find(", "), last = gpu.rfind(", ");
        gpu.starts_with("ANGLE (") && gpu.ends_with(')') && first < last) {
        version += ", ANGLE on " + tidy(gpu.substr(last + 2, gpu.size() - last - 3));
        gpu = gpu.substr(first + 2, last - first - 2);
    }
    // Through Vulkan the renderer is "Vulkan 1.3.0 (name (0x0000C0DE))".
    if (const std::size_t start = gpu.find('('), end = gpu.rfind(" (0x");
        gpu.starts_with("Vulkan ") && end != std::string::npos && start < end)
        gpu = gpu.substr(start + 1, end - start - 1);
    return {name + " on " + tidy(gpu), tidy(vendor), version, "gles", std::string(webGlPlatform), isSoftware(renderer)};
}

} // namespace toon::browser
