#include "report/manifest.h"

#include "base/text.h"
#include "results/json.h"

#include <algorithm>

namespace toon {
namespace {

constexpr std::string_view heading =
    "The files of this toonbench report. The next one replaces them, unless they were changed.\n";

/// Links are never toonbench's.
std::optional<std::string> contentOf(const fs::path& file) {
    std::error_code absent;
    return fs::is_regular_file(fs::symlink_status(file, absent)) ? std::optional(readFile(file, SIZE_MAX))
                                                                 : std::nullopt;
}

/// Release 0.1.0 kept no list. Its results name its pictures, and its other files are known by what they say.
Manifest ofFirstRelease(const fs::path& folder) {
    Manifest manifest;
    const auto add = [&](const std::string& name, std::string_view mark) {
        const auto content = staysInside(name) ? contentOf(folder / name) : std::nullopt;
        const bool isOurs = content && contains(*content, mark);
        if (isOurs)
            manifest.files[name].insert(digestOf(*content).hex());
        return isOurs;
    };
    if (!add("results.json", "{\n\"schema\": 1,\n\"toonbench\": \"0.1.0\""))
        return {};
    try {
        const Results results = loadResults(folder);
        for (const Results* run : allDevices(results)) {
            for (const CaseResult& result : run->cases) {
                const CaseImages& images = result.picture.images;
                for (const std::string& picture : {images.reference, images.actual, images.difference})
                    add(picture.starts_with("cases/") ? picture : "", "PNG");
            }
        }
    } catch (const Error&) {
        return {};
    }
    for (int number = 0; add(fmt::format("cases/@pixels/{}.js", number), "receivePictures({"); ++number) {
    }
    for (const auto& [name, mark] :
         std::initializer_list<std::pair<const char*, const char*>>{{"index.html", R"(id="data">{"bundles": [)"},
                                                                    {"junit.xml", "name=\"toonbench on "},
                                                                    {"summary.md", "## toonbench "},
                                                                    {"timings.csv", "device,case,pass,median_ns"},
                                                                    {"benchmark.json", R"("executable": "toonbench")"},
                                                                    {"assets/report.css", "Okabe and Ito"},
                                                                    {"assets/dom.js", "const variantOf"},
                                                                    {"assets/charts.js", "function chartsFor"},
                                                                    {"assets/inspector.js", "class Inspector"},
                                                                    {"assets/report.js", "function showRun"}})
        add(name, mark);
    return manifest;
}

} // namespace

bool staysInside(const fs::path& path) {
    return path.is_relative() && std::ranges::count(path, "..") == 0;
}

Manifest Manifest::of(const fs::path& folder) {
    Manifest manifest;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            manifest.files[entry.path().native().substr((folder / "").native().size())].insert(
                digestOf(readFile(entry, SIZE_MAX)).hex());
    }
    return manifest;
}

Manifest Manifest::verified(const fs::path& folder) {
    const auto text = contentOf(folder / fileName);
    if (!text)
        return ofFirstRelease(folder);
    if (!text->starts_with(heading))
        throw Error({folder / fileName},
                    "the report would replace this, and toonbench did not write it; choose another --out");
    Manifest manifest;
    for (const std::string_view line : split(std::string_view(*text).substr(heading.size()), '\n')) {
        const std::size_t blank = line.find(' ');
        const fs::path name = blank == std::string_view::npos ? "" : line.substr(blank + 1);
        // The folder may be anybody's artifact.
        if (name.empty() || !staysInside(name) || std::ranges::count(reportEntries, name.begin()->native()) == 0)
            continue;
        if (const auto content = contentOf(folder / name); content && digestOf(*content).hex() == line.substr(0, blank))
            manifest.files[name].emplace(line.substr(0, blank));
    }
    return manifest;
}

std::string Manifest::text() const {
    std::string text(heading);
    for (const auto& [name, digests] : files) {
        for (const std::string& digest : digests)
            text += fmt::format("{} {}\n", digest, name);
    }
    return text;
}

} // namespace toon
