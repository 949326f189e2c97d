#include "base/embedded.h"
#include "base/limits.h"
#include "base/text.h"
#include "report/causes.h"
#include "report/costs.h"
#include "report/formats.h"
#include "report/undefined.h"
#include "results/json.h"

#include <nlohmann/json.hpp>

namespace toon {
namespace {

constexpr std::size_t bundleBytes = 1 << 20;

std::string base64(std::string_view bytes) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t in = 0, out = 0; in < bytes.size(); in += 3, out += 4) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - in);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i)
            group |= std::uint32_t{std::uint8_t(bytes[in + i])} << (16 - 8 * i);
        for (std::size_t i = 0; i <= count; ++i)
            text[out + i] = alphabet[group >> (18 - 6 * i) & 63];
    }
    return text;
}

/// A page opened from disk may show image files but not read their pixels. So the pictures also go into scripts,
/// which it loads on demand. Returns, for each case of each device, the number of its script.
std::string writePixelBundles(const Results& results, const fs::path& folder) {
    std::vector<std::string> bundleOfCase;
    std::string bundle;
    std::size_t number = 0;
    const auto flush = [&] {
        if (!bundle.empty())
            writeFile(folder / fmt::format("cases/@pixels/{}.js", number++), "receivePictures({\n" + bundle + "});\n");
        bundle.clear();
    };
    for (const Results* run : allDevices(results)) {
        for (const CaseResult& result : run->cases) {
            const auto& [reference, actual, difference, before] = result.picture.images;
            for (const auto& [kind, path] :
                 {std::pair("reference", reference), {"actual", actual}, {"difference", difference}}) {
                if (!path.empty())
                    bundle += fmt::format("\"{}/{}\": \"{}\",\n", bundleOfCase.size(), kind,
                                          base64(readFile(folder / path, limits::imageFileBytes)));
            }
            bundleOfCase.push_back(std::to_string(number));
            if (bundle.size() > bundleBytes)
                flush();
        }
    }
    flush();
    return join(bundleOfCase, ",");
}

/// For each device, what is worded here for every format alike.
std::string wordsOf(const Results& results) {
    using Json = nlohmann::json;
    Json all = Json::array();
    for (const Results* run : allDevices(results)) {
        std::vector<Table> tables = costTables(*run);
        if (Table changes = costChangeTable(*run); changes.rows.size() > 1)
            tables.insert(tables.begin(), std::move(changes));
        Json& own = all.emplace_back(Json{{"tables", Json::array()},
                                          {"causes", Json::array()},
                                          {"waived", waivedLines(*run)},
                                          {"undefined", Json::object()}});
        for (const auto& [title, rows] : tables)
            own["tables"].push_back({{"title", title}, {"rows", rows}});
        for (const Cause& cause : causesOf(*run)) {
            Json cases;
            for (const CaseResult* each : cause.cases)
                cases.push_back(each - run->cases.data());
            own["causes"].push_back({{"title", cause.title},
                                     {"cases", cases},
                                     {"changed", cause.changedInputs},
                                     {"accept", cause.acceptCommand}});
        }
        for (const CaseResult& result : run->cases) {
            for (const UndefinedUse& use : result.picture.undefined)
                own["undefined"][result.id].push_back(describe(use).str() +
                                                      (use.waiver.empty() ? "" : ". Waived: " + use.waiver));
        }
    }
    return all.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

void writeHtmlReport(const Results& results, const fs::path& folder) {
    // With '<' escaped, no name or message can close the script element.
    const std::string data =
        replaceAll(fmt::format(R"({{"bundles": [{}], "words": {}, "results": {}}})", writePixelBundles(results, folder),
                               wordsOf(results), toJson(results, Samples::LeftOut)),
                   "<", "\\u003c");
    writeFile(folder / "index.html", replaceAll(embeddedFile("report/html/index.html"), "@DATA@", data));
    for (const std::string_view name : htmlAssets)
        writeFile(folder / "assets" / name, embeddedFile(std::string("report/html/").append(name)));
}

} // namespace toon
