// Each record lists its fields once, in `fields`, for both the writer and the reader.
#include "results/json.h"

#include "base/choice.h"
#include "base/limits.h"
#include "base/text.h"
#include "results/migration.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace toon {
namespace {

using Json = nlohmann::ordered_json;

void fields(auto& io, Estimate& estimate) {
    io("median", estimate.median)("low", estimate.low)("high", estimate.high);
}

void fields(auto& io, DeviceInfo& device) {
    io("renderer", device.renderer)("vendor", device.vendor)("version", device.version)("api", device.api);
    io("platform", device.platform)("software", device.software)("stands_in_for", device.standsInFor);
}

void fields(auto& io, TimerTrial& trial) {
    io("method", trial.method)("passed", trial.passed)("detail", trial.detail);
}

void fields(auto& io, TimerInfo& timer) {
    io("method", timer.method)("trials", timer.trials);
    io.unlessZero("whole_frames", timer.timesWholeFrames);
    io.unlessZero("slowdown", timer.slowdown);
}

void perPixel(auto& io, const Estimate& time, std::uint64_t& shadedPixels) {
    io("shaded_pixels", shadedPixels);
    if (shadedPixels > 0)
        io.derived("ns_per_pixel", time.median / double(shadedPixels));
}

void fields(auto& io, PassTiming& pass) {
    io("name", pass.name)("time_ns", pass.time);
    perPixel(io, pass.time, pass.shadedPixels);
    io("samples_ns", pass.samples);
}

void fields(auto& io, StageCost& cost) {
    io("instructions", cost.instructions)("cycles", cost.cycles)("registers", cost.registers)("spills", cost.spills);
    io("loops", cost.loops).unlessZero("may_loop", cost.mayLoop)("occupancy", cost.occupancy);
    io("inverse_throughput", cost.inverseThroughput)("latency", cost.latency);
    io("cycles_by_unit", cost.cyclesByUnit)("limiting_unit", cost.limitingUnit)("line", cost.line);
}

void fields(auto& io, GpuCost& cost) {
    io("vertex", cost.vertex)("fragment", cost.fragment)("mediump", cost.mediump)("api", cost.api)("program",
                                                                                                   cost.program);
}

void fields(auto& io, PassCost& pass) {
    io("name", pass.name)("repeats", pass.repeats).unlessZero("fullscreen", pass.isFullscreen);
    io.unlessZero("reads_textures", pass.readsTextures)("cost", pass.byGpu);
}

void fields(auto& io, CostChange& change) {
    io("id", change.id)("gpu", change.gpu)("pass", change.pass)("stage", change.stage)
        .word("verdict", change.verdict, speedNames);
    io("before", change.before)("after", change.after).unlessZero("added_repeats", change.addedRepeats);
    io.unlessZero("changes_api", change.changesApi).unlessZero("allowed", change.isAllowed);
}

void fields(auto& io, CompilerInfo& info) {
    io("gpu", info.gpu)("compiler", info.compiler)("version", info.version);
}

void fields(auto& io, CompileTime& time) {
    io("compile_and_link_ms", time.compileAndLinkMs)("first_draw_ms", time.firstDrawMs)("cache", time.cache);
}

void fields(auto& io, Diagnostic& diagnostic) {
    io("file", diagnostic.place.file).unlessZero("line", diagnostic.place.line)("text", diagnostic.text);
}

void fields(auto& io, Timing& timing) {
    io("time_ns", timing.time);
    perPixel(io, timing.time, timing.shadedPixels);
    io("compile", timing.compile)("frames_per_sample", timing.framesPerSample);
    io.unlessZero("submission_ns", timing.submission);
    io("passes", timing.passes)("samples_ns", timing.samples);
}

void fields(auto& io, Rank& rank) {
    io("ranking", rank.ranking)("group", rank.group)("rank", rank.place).unlessZero("rank_unsettled", rank.isUnsettled);
    io("relative", rank.relative);
}

void fields(auto& io, Slope& slope) {
    io("input", slope.input)("ns_per_pixel", slope.cost)("rank", slope.rank);
}

void fields(auto& io, Quality& quality) {
    io("aliasing", quality.aliasing)("flicker", quality.flicker).unlessZero("translucent", quality.isTranslucent);
}

void fields(auto& io, Finding& finding) {
    io.word("standing", finding.standing, standingNames);
    io("cleanest", finding.isCleanest)("beaten", finding.isBeaten);
}

void ratioFields(auto& io, Estimate& ratio) {
    io("ratio", ratio.median)("low", ratio.low)("high", ratio.high);
}

void fields(auto& io, SpeedChange& change) {
    ratioFields(io, change.ratio);
    io.word("verdict", change.verdict, speedNames);
}

void fields(auto& io, Against& against) {
    if (io.has("ratio", against.ratio))
        ratioFields(io, *against.ratio);
    io.word("verdict", against.verdict, speedNames);
    io("identical", against.isIdentical).unlessZero("allowed", against.isAllowed)("samples_ns", against.samples);
}

void fields(auto& io, Figures& figures) {
    io("differing_pixels", figures.differingPixels)("largest_difference", figures.largestDifference);
    io("rmse", figures.rmse)("score", figures.score);
    if (figures.rmse > 0)
        io.derived("psnr_db", figures.psnr());
}

void fields(auto& io, CaseImages& images) {
    io("reference", images.reference)("actual", images.actual)("difference", images.difference)("before",
                                                                                                images.before);
}

void fields(auto& io, BadValues& found) {
    io("pass", found.pass)("nan", found.hasNan)("infinity", found.hasInfinity)("pixels", found.pixels);
    io("first", found.first)("top_left", found.topLeft)("bottom_right", found.bottomRight)("waiver", found.waiver);
}

void fields(auto& io, UndefinedUse& use) {
    io.word("kind", use.kind, undefinedNames);
    io("file", use.place.file)("line", use.place.line)("subject", use.subject)("pass", use.pass)
        .unlessZero("vertex", use.isInVertex);
    io("pixels", use.pixels)("first", use.first)("values", use.values)("waiver", use.waiver);
}

void fields(auto& io, PictureCheck& picture) {
    io("comparison", picture.figures)("tolerance", picture.tolerance)("cause", picture.cause);
    io.wordUnless(Change::Unnamed, "change", picture.change, changeNames);
    io("where", picture.where).unlessZero("changed_within_tolerance", picture.isChangedWithinTolerance);
    io("reference_renderer", picture.referenceRenderer)("missing_reference", picture.missingReference);
    io("non_finite", picture.badValues).unlessZero("nan_unchecked", picture.isNanUnchecked);
    io("undefined", picture.undefined)("unsanitized", picture.unsanitized)
        .unlessZero("fails_strictly", picture.failsStrictly);
    io.unlessZero("unstable_pixels", picture.unstablePixels);
    io.unlessZero("blank", picture.isBlank).unlessZero("acceptable", picture.canBeAccepted);
    io.unlessZero("accepted", picture.wasAccepted)("images", picture.images);
}

void fields(auto& io, Version& version) {
    io("commit", version.commit)("relative", version.relative);
}

void fields(auto& io, CaseResult& result) {
    io.require("id")("id", result.id);
    io.require("status").word("status", result.status, statusNames);
    io.always("message", result.message);
    io.wordUnless(result.status, "outcome", result.outcome, statusNames);
    io("index", result.index)("variant", result.variant)("mesh", result.mesh)("point", result.point);
    io("size", result.size)("fingerprint", result.fingerprint)("renderer", result.renderer)("errors", result.errors);
    fields(io, result.picture);
    io("accept", result.acceptCommand);
    if (io.has("time_ns", result.timing))
        fields(io, *result.timing);
    io.alongside("passes", "repeats", result.costs);
    io("cost_changes", result.costChanges);
    if (io.has("ranking", result.rank))
        fields(io, *result.rank);
    io("slopes", result.slopes)("quality", result.quality)("finding", result.finding)("against", result.against);
    io("changed_inputs", result.changedInputs)("other_errors",
                                               result.otherErrors)("versions", result.versions)("drift", result.drift);
}

void fields(auto& io, GroupResult& group) {
    io("name", group.name)("rounds", group.rounds)("dropped_for_drift", group.droppedForDrift);
    io("dropped_for_timer", group.droppedForTimer)("control", group.control);
    io.derived("noise_floor", group.noiseFloor());
}

void fields(auto& io, AgainstInfo& info) {
    io("name", info.name)("threshold", info.threshold)("paired", info.paired);
    io.unlessZero("widening", info.widening)("other_driver", info.otherDriver)("shared_cases", info.sharedCases);
    io("added", info.added)("removed", info.removed);
}

void fields(auto& io, Recommendation& advice) {
    io("where", advice.where)("method", advice.method)("reason", advice.reason)("sureness", advice.sureness);
}

void fields(auto& io, StudyInfo& study) {
    io("title", study.title)("baseline", study.baseline)
        .unlessZero("margin", study.margin)("conclusions", study.conclusions)("recommendations", study.recommendations);
}

void fields(auto& io, ShardInfo& shard) {
    io("index", shard.index)("count", shard.count)("selection", shard.selection);
}

void fields(auto& io, Budget& budget) {
    io("seconds", budget.seconds)("spent", budget.spent).unlessZero("to_settle", budget.toSettle);
}

void fields(auto& io, Identity& identity) {
    io("commit", identity.commit)("suite", identity.suite)("cases", identity.cases)("inputs", identity.inputs);
    io.always("api", identity.api);
    io("precision", identity.precision)("size", identity.size)("tolerance", identity.tolerance);
    io("against", identity.against)("gate", identity.gate);
}

void fields(auto& io, Step& step) {
    fields(io("id", step.id), step.change);
}

void fields(auto& io, CommitResult& commit) {
    io("commit", commit.commit)("subject", commit.subject)("date", commit.date)("errors", commit.errors);
    io.always("steps", commit.steps);
    io("cost_changes", commit.costChanges);
}

void fields(auto& io, HistoryRange& range) {
    io("from", range.from)("to", range.to)("threshold", range.threshold);
}

void headFields(auto& io, Results& results) {
    io("toonbench", results.version)("command", results.command)("suite", results.suite)("date", results.date);
    io("seed", results.seed)("identity", results.identity)("compilers", results.compilers)("missing_gpus",
                                                                                           results.missingGpus);
    if (io.has("device", results.hasDevice()))
        io("device", results.device)("timer", results.timer);
    io("budget", results.budget)("shard", results.shard)("against", results.against);
    io.unlessZero("allow_undecided", results.allowsUndecided)("study", results.study)("range", results.range);
    io("history", results.history)("notes", results.notes)("warnings", results.warnings);
    io("untracked", results.untracked)("orphans", results.orphans)("groups", results.groups);
    io("cut_short", results.cutShort)("other_devices", results.others);
}

void fields(auto& io, Results& results) {
    headFields(io, results);
    io.require("cases").always("cases", results.cases);
}

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::same_as<T, std::string> || std::same_as<T, std::array<int, 2>>;

/// Leaves out what is empty.
struct Writer {
    Samples samples;
    Json object = Json::object();

    template <Plain T>
    Json encode(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            // A thousandth of a nanosecond says nothing, and samples are most of the file. Counts stay whole.
            if ((std::abs(value) >= 1e4 || value == std::floor(value)) && std::abs(value) < 1e18)
                return std::llround(value);
        }
        return value;
    }
    template <typename T>
    Json encode(std::vector<T>& values) {
        Json array = Json::array();
        for (T& value : values)
            array.push_back(encode(value));
        return array;
    }
    template <typename T>
    Json encode(std::map<std::string, T>& values) {
        Json entries = Json::object();
        for (auto& [key, value] : values)
            entries[key] = encode(value);
        return entries;
    }
    template <typename T>
    Json encode(std::optional<T>& value) {
        return value ? encode(*value) : Json();
    }
    template <typename T>
    Json encode(T& record) {
        Writer writer{samples};
        fields(writer, record);
        return std::move(writer.object);
    }

    Writer& operator()(const char* key, auto& value) {
        if (samples == Samples::LeftOut && key == std::string_view("samples_ns"))
            return *this;
        if (Json json = encode(value); !json.empty() && !(json.is_string() && json.get_ref<std::string&>().empty()))
            object[key] = std::move(json);
        return *this;
    }
    Writer& require(const char* /*key*/) { return *this; }
    void always(const char* key, auto& value) { object[key] = encode(value); }
    void derived(const char* key, double value) { object[key] = value; }
    void word(const char* key, auto value, std::span<const std::string_view> names) {
        object[key] = names[std::size_t(value)];
    }
    void wordUnless(auto usual, const char* key, auto value, std::span<const std::string_view> names) {
        if (value != usual)
            word(key, value, names);
    }
    Writer& unlessZero(const char* key, auto& value) { return value == 0 ? *this : (*this)(key, value); }
    /// For a record whose fields lie among its owner's, and which `key` shows to be there.
    bool has(const char* /*key*/, const auto& record) { return bool(record); }
    /// For records whose fields join those of another list's items, and which `mark` shows to be there.
    void alongside(const char* key, const char* /*mark*/, auto& records) {
        for (std::size_t i = 0; i < records.size(); ++i)
            object[key][i].update(encode(records[i]));
    }
};

/// Leaves the default where a key is absent, and ignores keys that it does not know.
struct Reader {
    const Json& object;

    template <Plain T>
    static void decode(const Json& json, T& value) {
        json.get_to(value);
    }
    template <typename T>
    static void decode(const Json& json, std::vector<T>& values) {
        for (const Json& item : json.get_ref<const Json::array_t&>())
            decode(item, values.emplace_back());
    }
    template <typename T>
    static void decode(const Json& json, std::map<std::string, T>& values) {
        for (const auto& [key, item] : json.get_ref<const Json::object_t&>())
            decode(item, values[key]);
    }
    template <typename T>
    static void decode(const Json& json, std::optional<T>& value) {
        decode(json, value.emplace());
    }
    template <typename T>
    static void decode(const Json& json, T& record) {
        if (!json.is_object())
            throw Error("expected an object");
        Reader reader{json};
        fields(reader, record);
    }

    Reader& operator()(const char* key, auto& value) {
        try {
            if (const auto found = object.find(key); found != object.end() && !found->is_null())
                decode(*found, value);
        } catch (const std::exception& error) {
            throw Error({}, "in \"{}\": {}", key, error.what());
        }
        return *this;
    }
    Reader& require(const char* key) {
        if (!object.contains(key))
            throw Error({}, "\"{}\" is missing", key);
        return *this;
    }
    void always(const char* key, auto& value) { (*this)(key, value); }
    void derived(const char* /*key*/, double /*value*/) {}
    template <typename Enum>
    void word(const char* key, Enum& value, std::span<const std::string_view> names) {
        value = Enum(choiceIndex(object.at(key).get<std::string>(), names, key, {}));
    }
    template <typename Enum>
    void wordUnless(Enum usual, const char* key, Enum& value, std::span<const std::string_view> names) {
        value = usual;
        if (object.contains(key))
            word(key, value, names);
    }
    Reader& unlessZero(const char* key, auto& value) { return (*this)(key, value); }
    bool has(const char* key, auto& record) {
        if (object.contains(key))
            record.emplace();
        return record.has_value();
    }
    bool has(const char* key, bool /*isKnown*/) { return object.contains(key); }
    void alongside(const char* key, const char* mark, auto& records) {
        for (const Json& item : object.value(key, Json::array())) {
            if (item.contains(mark))
                decode(item, records.emplace_back());
        }
    }
};

std::string dump(const Json& json) {
    // Compiler logs and file names are not always UTF-8.
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string toJson(const Results& results, Samples samples) {
    // The writer changes nothing; it only shares `fields` with the reader.
    auto& source = const_cast<Results&>(results);
    Writer head{samples};
    headFields(head, source);

    std::string text = fmt::format("{{\n\"schema\": {},\n", resultsSchema);
    for (const auto& [key, value] : head.object.items())
        text += fmt::format("\"{}\": {},\n", key, dump(value));
    text += "\"cases\": [";
    for (CaseResult& result : source.cases)
        text.append(&result == source.cases.data() ? "\n" : ",\n").append(dump(head.encode(result)));
    return text + "\n]\n}\n";
}

Results parseResults(std::string_view json, const fs::path& name) {
    static constexpr int deepest = 32;
    Results results;
    try {
        const Json document = Json::parse(json, [](int depth, Json::parse_event_t, Json&) {
            return depth <= deepest ? true : throw Error({}, "it is nested deeper than the limit of {}", deepest);
        });
        const int schema = document.is_object() ? document.value("schema", 0) : 0;
        if (schema < 1)
            throw Error("it has no \"schema\"");
        if (schema > resultsSchema)
            throw Error({}, "its schema {} needs a newer toonbench", schema);
        Reader::decode(document, results);
        for (Results* run : allDevices(results)) {
            if (!run->identity)
                migrateFromFirstRelease(*run);
        }
        settle(results);
    } catch (const Json::parse_error& error) {
        const auto line = 1 + std::ranges::count(json.substr(0, error.byte), '\n');
        throw Error({name, int(line)}, "this is not JSON: {}", error.what());
    } catch (const std::exception& error) {
        throw Error({name}, "cannot read these results: {}", error.what());
    }
    return results;
}

fs::path resultsFile(const fs::path& path) {
    return fs::is_directory(path) ? path / "results.json" : path;
}

Results loadResults(const fs::path& path) {
    const fs::path file = resultsFile(path);
    requireExists(file, {});
    return parseResults(readFile(file, limits::resultsFileBytes), file);
}

} // namespace toon
