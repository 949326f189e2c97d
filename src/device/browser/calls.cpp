#include "device/browser/calls.h"

#include "base/digest.h"

#include <cmath>
#include <utility>

namespace toon::browser {
namespace {

/// A typed array must start at a multiple of its elements' size.
void padToWords(std::string& bytes) {
    bytes.resize((bytes.size() + 3) / 4 * 4, ' ');
}

} // namespace

void Calls::put(double number) {
    text += fmt::format(",{}", std::isfinite(number) ? number : 0);
}

void Calls::put(const Object& object) {
    text += object ? fmt::format(R"(,{{"object":{}}})", *object) : ",null";
}

void Calls::put(const Data& bytes) {
    text += fmt::format(R"(,{{"kind":"{}","at":{},"size":{}}})", bytes.kind, data.size(), bytes.bytes.size());
    padToWords(data.append(bytes.bytes));
}

std::string Calls::takeMessage(const std::vector<int>& dropped) {
    std::string head =
        fmt::format(R"({{"calls":[{}],"dropped":[{}]}})", std::exchange(text, {}), fmt::join(dropped, ","));
    padToWords(head);
    return std::string(bytesOf(std::array{std::uint32_t(head.size())})).append(head).append(std::exchange(data, {}));
}

} // namespace toon::browser
