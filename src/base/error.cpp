#include "base/error.h"

#include "base/files.h"

namespace toon {

std::string Place::says(std::string_view message) const {
    if (file.empty())
        return std::string(message);
    if (line == 0)
        return fmt::format("{}: {}", displayPath(file), message);
    return fmt::format("{}:{}: {}", displayPath(file), line, message);
}

std::string toText(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& each : diagnostics)
        text.append(text.empty() ? "" : "\n").append(each.str());
    return text;
}

} // namespace toon
