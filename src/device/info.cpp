#include "device/info.h"

#include "base/text.h"

#include <algorithm>
#include <array>

namespace toon {

bool isSoftware(std::string_view renderer) {
    constexpr std::array names{"llvmpipe", "softpipe", "swiftshader", "swrast", "lavapipe", "software", "basic render"};
    return std::ranges::any_of(names, [&](const char* name) { return contains(lowercase(renderer), name); });
}

std::string DeviceInfo::describe() const {
    return software ? renderer + ", a software renderer" : renderer;
}

std::string DeviceInfo::key() const {
    std::string text = lowercase(renderer);
    std::ranges::replace_if(
        text, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.'; }, ' ');
    std::vector<std::string> words;
    for (const std::string_view word : split(text, ' ')) {
        // Versions, and the vector width of the CPU, follow these.
        if (word == "llvm" || word == "drm")
            break;
        if (word.size() > 1 && word != "tm" && word != "on" && !contains(word, ".") && !word.starts_with("0x"))
            words.emplace_back(word);
    }
    return words.empty() ? "device" : join(words, "-");
}

} // namespace toon
