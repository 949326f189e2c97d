#include "device/browser/relay/headless.h"

#include "base/embedded.h"
#include "base/text.h"

#include <unistd.h>

namespace toon::browser {

Headless::Headless(const Choice& choice, const std::string& link) {
    const fs::path& home = folder.path();
    fs::permissions(home, fs::perms::owner_all);
    environment = {"TMPDIR=" + home.native(), "XDG_CONFIG_HOME=" + home.native(), "DBUS_SESSION_BUS_ADDRESS=disabled:"};
    // Any user of the machine can read a command line, so the token is in a file.
    writeFile(home / "start.html", fmt::format("<script>location.replace('{}#headless')</script>", link));
    std::vector<std::string> command = choice.kind == Choice::Kind::Firefox ? firefox() : chromium(choice.backEnd);
    command.insert(command.begin(), requireProgram(choice.kind));
    command.push_back(home / "start.html");
    browser.emplace(command, environment, home / "log");
}

Headless::~Headless() {
    browser.reset();
    if (display)
        display->terminate();
}

std::vector<std::string> Headless::chromium(const std::string& backEnd) {
    std::vector<std::string> flags{"--user-data-dir=" + (folder.path() / "profile").native()};
    for (const std::string_view line : split(embeddedFile("device/browser/relay/chromium.flags"), '\n')) {
        if (line.starts_with("--"))
            flags.emplace_back(line);
    }
    if (backEnd == "swiftshader")
        flags.emplace_back("--use-angle=swiftshader");
    else
        flags.insert(flags.end(), {backEnd == "vulkan" ? "--use-angle=vulkan" : "--use-angle=gl-egl", "--enable-gpu",
                                   "--ignore-gpu-blocklist"});
    // Chromium will not start as root with its sandbox on.
    if (geteuid() == 0)
        flags.emplace_back("--no-sandbox");
    environment.emplace_back("EGL_PLATFORM=surfaceless");
    return flags;
}

std::vector<std::string> Headless::firefox() {
    const fs::path profile = folder.path() / "profile";
    writeFile(profile / "user.js", embeddedFile("device/browser/relay/firefox.prefs"));
    environment.insert(environment.end(), {"HOME=" + folder.path().native(), "MOZ_CRASHREPORTER_DISABLE=1"});
    // Even with no window, Firefox gets its OpenGL from an X server.
    if (const char* name = std::getenv("DISPLAY"); name == nullptr || *name == '\0') {
        if (findOnPath("Xvfb").empty())
            throw Error("Firefox has no WebGL without an X server: set DISPLAY, or install Debian's xvfb");
        display.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"});
        environment.push_back(fmt::format("DISPLAY=:{}", trim(display->ask("", "\n", 60))));
    }
    return {"--headless", "--no-remote", "--profile", profile};
}

std::optional<std::string> Headless::lastWords() {
    if (!browser->hasEnded())
        return {};
    const std::string log = readFile(folder.path() / "log", SIZE_MAX);
    return std::string(split(trim(log), '\n').back());
}

} // namespace toon::browser
