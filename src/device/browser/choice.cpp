#include "device/browser/choice.h"

#include "base/choice.h"
#include "base/process.h"
#include "base/text.h"

namespace toon::browser {
namespace {

struct Known {
    const char* setting;
    std::vector<std::string> programs;
    std::vector<std::string_view> backEnds;
};

Known knownOf(Choice::Kind kind) {
    if (kind == Choice::Kind::Firefox)
        return {"TOONBENCH_FIREFOX", {"firefox-esr", "firefox"}, {"gl"}};
    return {"TOONBENCH_CHROMIUM",
            {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"},
            {"gl", "vulkan", "swiftshader"}};
}

} // namespace

std::optional<Choice> parseChoice(const std::string& selector) {
    const std::string text = lowercase(selector);
    const std::string name = text.substr(0, text.find(':'));
    if (text == "browser")
        return Choice{};
    if (name != "chromium" && name != "chrome" && name != "firefox")
        return {};
    Choice choice{name == "firefox" ? Choice::Kind::Firefox : Choice::Kind::Chromium};
    if (name != text) {
        choice.backEnd = text.substr(name.size() + 1);
        choiceIndex(choice.backEnd, knownOf(choice.kind).backEnds, "the back end of " + name, {});
    }
    return choice;
}

std::string findProgram(Choice::Kind kind) {
    const Known known = knownOf(kind);
    if (const char* named = std::getenv(known.setting); named != nullptr && *named != '\0')
        return findOnPath(named);
    for (const std::string& name : known.programs) {
        if (std::string found = findOnPath(name); !found.empty())
            return found;
    }
    return {};
}

std::string requireProgram(Choice::Kind kind) {
    if (std::string found = findProgram(kind); !found.empty())
        return found;
    const Known known = knownOf(kind);
    if (const char* named = std::getenv(known.setting); named != nullptr && *named != '\0')
        throw Error({}, "{} names '{}', which is no program", known.setting, named);
    throw Error({}, "none of {} is on PATH. Install Debian's {}, or set {} to the program", join(known.programs, ", "),
                known.programs.front(), known.setting);
}

} // namespace toon::browser
