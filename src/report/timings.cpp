// The timings for other programs: CSV, and Google Benchmark's JSON.
#include "base/text.h"
#include "report/formats.h"
#include "report/wording.h"

#include <nlohmann/json.hpp>

namespace toon {
namespace {

/// Quoted, and behind an apostrophe where a spreadsheet would take it for a formula.
std::string csvText(std::string_view text) {
    const bool looksLikeFormula = !trim(text).empty() && contains("=+-@", trim(text).substr(0, 1));
    return fmt::format("\"{}{}\"", looksLikeFormula ? "'" : "", replaceAll(printable(text), "\"", "\"\""));
}

} // namespace

std::string timingsCsv(const Results& results) {
    std::string text = "device,case,pass,median_ns,low_ns,high_ns,shaded_pixels,ns_per_pixel,rank,ratio,verdict\r\n";
    for (const Results* run : allDevices(results)) {
        for (const CaseResult& result : run->cases) {
            const auto row = [&](std::string_view pass, const Estimate& time, std::uint64_t pixels) {
                return fmt::format("{},{},{},{:.0f},{:.0f},{:.0f},{},{}", csvText(run->device.renderer),
                                   csvText(result.id), csvText(pass), time.median, time.low, time.high, pixels,
                                   nanosecondsPerPixel(time, pixels));
            };
            const auto& against = result.against;
            const std::string ending =
                fmt::format(",{},{},{}\r\n", result.rank ? std::to_string(result.rank->place) : "",
                            against && against->ratio ? fmt::format("{:.4f}", against->ratio->median) : "",
                            against ? speedNames[std::size_t(against->verdict)] : "");
            if (!result.timing) {
                if (against && !against->isIdentical)
                    text += fmt::format("{},{},\"\",,,,,{}", csvText(run->device.renderer), csvText(result.id), ending);
                continue;
            }
            text += row("", result.timing->time, result.timing->shadedPixels) + ending;
            for (const PassTiming& pass : result.timing->passes)
                text += row(pass.name, pass.time, pass.shadedPixels) + ",,,\r\n";
        }
    }
    return text;
}

std::string benchmarkJson(const Results& results) {
    using Json = nlohmann::json;
    Json benchmarks = Json::array();
    for (const CaseResult& result : results.cases) {
        if (!result.timing)
            continue;
        // compare.py shows both columns, so the GPU's time stands in both.
        benchmarks.push_back({{"name", result.id},
                              {"run_name", result.id},
                              {"family_index", benchmarks.size()},
                              {"per_family_instance_index", 0},
                              {"run_type", "iteration"},
                              {"repetitions", 1},
                              {"repetition_index", 0},
                              {"threads", 1},
                              {"iterations", result.timing->samples.size()},
                              {"real_time", result.timing->time.median},
                              {"cpu_time", result.timing->time.median},
                              {"time_unit", "ns"}});
    }
    const Json context{{"date", results.date},
                       {"executable", "toonbench"},
                       {"renderer", results.device.renderer},
                       {"timer", results.timer.method}};
    return Json{{"context", context}, {"benchmarks", benchmarks}}.dump(1, ' ', false, Json::error_handler_t::replace) +
           "\n";
}

} // namespace toon
