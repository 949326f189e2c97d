#include "device/browser/replies.h"

#include "base/text.h"
#include "device/browser/naming.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace toon::browser {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(std::string_view why) {
    throw Error({}, "the page's reply is not what was asked for: {}", why);
}

auto reading(const auto& read) {
    try {
        return read();
    } catch (const Json::exception& error) {
        refuse(error.what());
    }
}

double within(const Json& number, double least, double most) {
    if (const double value = number; value >= least && value <= most)
        return value;
    refuse("a number is out of range");
}

std::uint32_t wordAt(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (at + 4 > bytes.size())
        refuse("it is cut short");
    std::memcpy(&word, bytes.data() + at, 4);
    return word;
}

} // namespace

Description parseDescription(std::string_view json) {
    return reading([&] {
        const Json page = Json::parse(json);
        return Description{describeBrowser(page.at("userAgent"), page.at("renderer"), page.at("vendor")),
                           page.at("extensions"),
                           int(within(page.at("largestSide"), 1, 1 << 20)),
                           int(within(page.at("mostOutputs"), 1, 1024)),
                           page.at("hasTimerQuery"),
                           within(page.at("tickMs"), 0, 1000) / 1e3,
                           within(page.at("fenceMs"), 0, 60'000) / 1e3};
    });
}

Reply::Reply(std::string bytes) : message(std::move(bytes)), next(4 + std::size_t{wordAt(message, 0)}) {
    const Json head = reading([&] { return Json::parse(std::string_view(message).substr(4, next - 4)); });
    if (head.is_string())
        throw Error({}, "the page failed: {}", head.get<std::string>().substr(0, 500));
    if (!head.is_array())
        refuse("it is no list");
    results = std::make_shared<const Json>(head);
}

std::size_t Reply::size() const {
    return results->size();
}

double Reply::number(std::size_t position) const {
    return reading([&] { return within(results->at(position), 0, UINT32_MAX); });
}

Linked Reply::linked(std::size_t position) const {
    return reading([&] {
        const Json& program = results->at(position);
        Linked linked{Linked::Stage(within(program.at("failed"), 0, 3)), program.at("log")};
        if (linked.failed != Linked::Stage::None)
            return linked;
        const auto whole = [](const Json& number) { return int(within(number, -1, 1 << 24)); };
        for (const Json& each : program.at("uniforms"))
            linked.interface.add({each.at("name"), GLenum(whole(each.at("type"))), whole(each.at("count")), false,
                                  whole(each.at("block")), whole(each.at("offset")), whole(each.at("arrayStride")),
                                  whole(each.at("matrixStride")), whole(each.at("rowMajor"))});
        for (const Json& size : program.at("blockSizes"))
            linked.interface.blockSizes.push_back(whole(size));
        for (const Json& each : program.at("attributes"))
            linked.interface.attributes.push_back({each.at("name"), whole(each.at("location"))});
        linked.milliseconds = within(program.at("ms"), 0, 1e9);
        return linked;
    });
}

Timed Reply::timed(std::size_t position) const {
    return reading([&] {
        const Json& batch = results->at(position);
        Timed timed{batch.at("isVoid"), 1e6 * within(batch.at("ms"), 0, 1e9)};
        for (const Json& run : batch.at("runs")) {
            std::vector<double>& spans = timed.runs.emplace_back();
            for (const Json& span : run)
                spans.push_back(1e6 * within(span, 0, 1e15));
        }
        return timed;
    });
}

std::size_t Reply::planeBytes(glm::ivec2 size) {
    return 4 * (std::size_t(size.x) * std::size_t(size.y) + 2);
}

// A plane is a series of runs, top row first. Each is two counts, then as many words as the first says; the last of
// those words comes again as often as the second says.
void Reply::takeRuns(std::size_t words, const std::function<void(std::size_t, std::string_view, std::size_t)>& onRun) {
    for (std::size_t at = 0; at < words;) {
        const std::size_t literals = wordAt(message, next);
        const std::size_t repeats = wordAt(message, next + 4);
        if (literals == 0 || at + literals + repeats > words || next + 8 + 4 * literals > message.size())
            refuse("its pixels do not fill the frame");
        onRun(at, std::string_view(message).substr(next + 8, 4 * literals), repeats);
        next += 8 + 4 * literals;
        at += literals + repeats;
    }
}

Image Reply::takeImage(glm::ivec2 size) {
    Image image(size.x, size.y);
    takeRuns(image.area(), [&](std::size_t at, std::string_view literals, std::size_t repeats) {
        Pixel* first = &image.pixels()[at];
        std::memcpy(first, literals.data(), literals.size());
        Pixel* end = first + literals.size() / 4;
        std::fill_n(end, repeats, Pixel(end[-1]));
    });
    return image;
}

NonFinite Reply::takeNonFinite(glm::ivec2 size) {
    NonFinite found;
    const auto width = std::size_t(size.x);
    takeRuns(width * std::size_t(size.y), [&](std::size_t at, std::string_view literals, std::size_t repeats) {
        const std::size_t count = literals.size() / 4;
        const bool repeatsAFault = wordAt(literals, 4 * (count - 1)) != 0;
        for (std::size_t i = 0; i < count + (repeatsAFault ? repeats : 0); ++i) {
            const std::uint32_t marks = wordAt(literals, 4 * std::min(i, count - 1));
            found.hasNan = found.hasNan || (marks & 1) != 0;
            found.hasInfinity = found.hasInfinity || (marks & 2) != 0;
            if (marks != 0)
                found.points.push_back({std::int16_t((at + i) % width), std::int16_t((at + i) / width)});
        }
    });
    return found;
}

} // namespace toon::browser
