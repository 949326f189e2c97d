#pragma once

#include "base/error.h"
#include "compare/compare.h"
#include "device/info.h"
#include "results/costs.h"
#include "shader/undefined.h"
#include "stats/ranks.h"
#include "stats/verdict.h"

#include <map>

// The facts of a run. report/ words them, and nothing reads its sentences back. docs/results.md describes each field
// as it stands in results.json.
namespace toon {

struct TimerTrial {
    std::string method;
    bool passed = false;
    std::string detail;
};

struct TimerInfo {
    std::string method = "none";
    std::vector<TimerTrial> trials;
    /// The method cannot tell a frame's passes apart.
    bool timesWholeFrames = false;
    /// The most by which a fixed workload came to take longer than at first, as a fraction. Only browsers are watched.
    double slowdown = 0;

    /// False if no method passed its trial, so that the last resort is in use.
    [[nodiscard]] bool isProven() const { return trials.empty() || trials.back().passed; }
};

struct PassTiming {
    std::string name;
    Estimate time;
    /// 0 where they were not counted.
    std::uint64_t shadedPixels = 0;
    std::vector<double> samples;
};

struct CompileTime {
    double compileAndLinkMs = 0;
    /// Drivers put off much of the compilation until a program's first draw.
    double firstDrawMs = 0;
    /// "cold", or "unknown" where the driver's cache may have served.
    std::string cache;
};

struct Timing {
    Estimate time;
    std::vector<PassTiming> passes;
    std::uint64_t shadedPixels = 0;
    std::vector<double> samples;
    int framesPerSample = 1;
    CompileTime compile;
    /// Where whole frames are timed: the nanoseconds of the same calls with next to nothing to draw.
    double submission = 0;

    /// The GPU may be waiting for the calls, and then a dearer shader takes no longer.
    [[nodiscard]] bool isBoundBySubmission() const { return submission > 0.6 * time.median; }
};

/// A case's place among those that were timed in the same rounds.
struct Rank {
    /// The cases with this label are ranked among each other.
    std::string ranking;
    /// The name of their group in `Results::groups`.
    std::string group;
    int place = 1;
    /// It shares the place because of noise, not because it is known to cost the same.
    bool isUnsettled = false;
    /// Over the cheapest case of the ranking.
    Estimate relative;
};

/// The cost of the work under study by itself, in nanoseconds per shaded pixel.
struct Slope {
    std::string input;
    Estimate cost;
    int rank = 1;
};

struct Quality {
    double aliasing = 0;
    double flicker = 0;
    /// The background shows through, which makes its errors faint and not small.
    bool isTranslucent = false;

    [[nodiscard]] double error() const { return aliasing + flicker; }
};

/// What a study found of one method.
struct Finding {
    Standing standing = Standing::Unsettled;
    bool isCleanest = false;
    /// Another is both cheaper and cleaner.
    bool isBeaten = false;
};
constexpr std::array<std::string_view, 3> standingNames{"cheapest", "dearer", "unsettled"};

struct Against {
    Speed verdict = Speed::Inconclusive;
    /// Nothing where the two were not timed.
    std::optional<Estimate> ratio;
    /// Both versions have one fingerprint.
    bool isIdentical = false;
    /// --allow-slower names the case.
    bool isAllowed = false;
    std::vector<double> samples;
};

/// Paths inside the output folder; empty where there is no such image.
struct CaseImages {
    std::string reference;
    std::string actual;
    std::string difference;
    /// The other version's reference, where the change replaced it.
    std::string before;
};

/// Where a case's "reference", "actual", "diff" or "before" picture lies in the output folder.
inline std::string casePicture(const std::string& id, const std::string& kind) {
    return "cases/" + id + "." + kind + ".png";
}

/// Where a shader wrote NaN or infinity.
struct BadValues {
    /// Empty for the frame itself.
    std::string pass;
    bool hasNan = false;
    bool hasInfinity = false;
    std::uint64_t pixels = 0;
    std::array<int, 2> first{};
    std::array<int, 2> topLeft{};
    std::array<int, 2> bottomRight{};
    /// The suite's reason for letting it pass.
    std::string waiver;
};

/// An operation whose result GLSL leaves open, and which a visible pixel depends on.
struct UndefinedUse {
    Undefined kind = Undefined::Pow;
    Place place;
    /// The function, or the text of what is read, divided by or too large.
    std::string subject;
    std::string pass;
    bool isInVertex = false;
    std::uint64_t pixels = 0;
    std::array<int, 2> first{};
    /// The operands at that pixel; for an index, it and the number of elements.
    std::vector<double> values;
    std::string waiver;
};

/// What was found in a case's picture.
struct PictureCheck {
    std::optional<Figures> figures;
    std::string tolerance;
    /// The comparison's words for what changed.
    std::string cause;
    Change change = Change::Unnamed;
    /// The place that the cause names.
    std::optional<std::array<int, 2>> where;
    /// It passes, but differs from a reference that this very driver drew, so that is no noise.
    bool isChangedWithinTolerance = false;
    std::string referenceRenderer;
    std::string missingReference;
    std::optional<BadValues> badValues;
    /// The device cannot draw it into float targets.
    bool isNanUnchecked = false;
    std::vector<UndefinedUse> undefined;
    /// Why the instrumented shaders could not be run.
    std::string unsanitized;
    /// Under --strict, these two fail it.
    bool failsStrictly = false;
    /// How many pixels differed between two fresh draws.
    std::uint64_t unstablePixels = 0;
    /// It fails, and is all one colour.
    bool isBlank = false;
    bool canBeAccepted = false;
    bool wasAccepted = false;
    CaseImages images;

    [[nodiscard]] bool usesWaiver() const;
};

enum class Status { Pass, Fail, Missing, Error, Skipped, Undecided };
constexpr std::array<std::string_view, 6> statusNames{"pass", "fail", "missing", "error", "skipped", "undecided"};
constexpr std::array<std::string_view, 4> speedNames{"same", "faster", "slower", "inconclusive"};

inline bool isBad(Status status) {
    return status == Status::Fail || status == Status::Missing || status == Status::Error;
}

/// A case as it was from one commit on.
struct Version {
    std::string commit;
    /// Its time over that of the range's first version.
    Estimate relative;
};

struct CaseResult {
    std::string id;
    /// The case's position in its suite.
    std::size_t index = 0;
    std::string variant;
    std::string mesh;
    std::map<std::string, std::string> point;
    std::array<int, 2> size{};
    std::string fingerprint;
    /// Set where it is not the run's own.
    std::string renderer;

    /// Of drawing and checking it. Undecided means that it was to be timed or gated, and was not.
    Status outcome = Status::Pass;
    /// The outcome together with the gate's verdict, from settle().
    Status status = Status::Pass;
    /// Why it is an error, or was skipped.
    Diagnostics errors;
    PictureCheck picture;

    std::optional<Timing> timing;
    std::optional<Rank> rank;
    std::vector<Slope> slopes;
    std::optional<Quality> quality;
    std::optional<Finding> finding;
    std::optional<Against> against;
    /// Why the other version cannot be drawn, so that the case counts as new.
    Diagnostics otherErrors;
    /// The files and suite keys in which the two versions differ.
    std::vector<std::string> changedInputs;

    /// By step, as `timing` has its passes.
    std::vector<PassCost> costs;
    std::vector<CostChange> costChanges;

    std::vector<Version> versions;
    /// The last version over the first.
    std::optional<SpeedChange> drift;

    /// Worded by report/, for readers alone.
    std::string message;
    std::string acceptCommand;

    [[nodiscard]] bool isBad() const { return toon::isBad(status); }
    void fail(Status how, const Diagnostics& why);
};

/// Cases that were timed in the same rounds.
struct GroupResult {
    std::string name;
    std::size_t rounds = 0;
    std::size_t droppedForDrift = 0;
    std::size_t droppedForTimer = 0;
    /// One case over its own twin. Its distance from 1 is the noise floor.
    Estimate control;

    [[nodiscard]] double noiseFloor() const;
};

struct AgainstInfo {
    std::string name;
    double threshold = 0;
    bool paired = true;
    /// For runs that are not paired: the fraction by which the intervals were widened, and the other's driver if it
    /// was another.
    double widening = 0;
    std::string otherDriver;
    /// How many ids both sides have, in all shards.
    std::size_t sharedCases = 0;
    std::vector<std::string> added;
    std::vector<std::string> removed;
};

struct Recommendation {
    /// The device, or a GPU that was compiled for.
    std::string where;
    std::string method;
    std::string reason;
    std::string sureness;
};

struct StudyInfo {
    std::string title;
    std::string baseline;
    /// A cost within this fraction of the cheapest counts as equal to it.
    double margin = 0;
    /// Worded by report/.
    std::vector<std::string> conclusions;
    std::vector<Recommendation> recommendations;
};

struct Budget {
    double seconds = 0;
    double spent = 0;
    /// About what would settle all that was left open; 0 if nothing was.
    double toSettle = 0;
};

struct ShardInfo {
    int index = 1;
    int count = 1;
    std::string selection;
};

/// What runs must have in common to be parts of one. A field is empty where it is unknown or does not apply.
struct Identity {
    std::string commit;
    /// Digests of the suite file, of the selected cases, and of every file that they are made from.
    std::string suite;
    std::string cases;
    std::string inputs;
    std::string api;
    std::string precision;
    std::string size;
    std::string tolerance;
    /// The other side's commit or digest, and the gate's options.
    std::string against;
    std::string gate;
};

struct Step {
    std::string id;
    SpeedChange change;
};

struct CommitResult {
    std::string commit;
    std::string subject;
    std::string date;
    /// For each case that the commit changed: its time over that before.
    std::vector<Step> steps;
    std::vector<CostChange> costChanges;
    /// What cannot be read or drawn at this commit.
    Diagnostics errors;
};

struct HistoryRange {
    /// The commit that the first step starts from, and the last one.
    std::string from;
    std::string to;
    double threshold = 0;
};

struct Results {
    std::string version;
    std::string command;
    std::string suite;
    std::string date;
    std::uint64_t seed = 0;
    std::optional<Identity> identity;
    DeviceInfo device;
    TimerInfo timer;
    std::vector<CompilerInfo> compilers;
    /// Those that nobody named, and whose compilers this machine lacks.
    std::vector<std::string> missingGpus;
    std::optional<Budget> budget;
    std::optional<ShardInfo> shard;
    std::optional<AgainstInfo> against;
    bool allowsUndecided = false;
    std::optional<StudyInfo> study;
    std::optional<HistoryRange> range;
    std::vector<CommitResult> history;
    /// Why the device was lost for good, if the run ended on that.
    std::string cutShort;
    Diagnostics warnings;
    /// Inputs that git does not track, which serve every revision as they are today.
    std::vector<std::string> untracked;
    std::vector<std::string> orphans;
    std::vector<GroupResult> groups;
    std::vector<CaseResult> cases;
    /// The same suite on other devices.
    std::vector<Results> others;

    /// Worded by report/.
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t count(Status status) const;
    /// False where the cases were only compiled.
    [[nodiscard]] bool hasDevice() const { return !device.renderer.empty() || compilers.empty(); }
    /// It gates, but no case has a version on the other side that could be drawn.
    [[nodiscard]] bool gatesNothing() const;
};

/// Gives each case its status, on every device. Call it again whenever the facts have changed.
void settle(Results& results);

/// From the best to the worst.
enum class Verdict { Passed, Undecided, NothingRan, Failed, CutShort };

/// Of one device's run. --allow-undecided changes the exit status, and not this.
Verdict verdictOf(const Results& run);

/// This run, then those of the other devices.
template <typename Run>
std::vector<Run*> allDevices(Run& results) {
    std::vector<Run*> runs{&results};
    for (Run& other : results.others)
        runs.push_back(&other);
    return runs;
}

/// The ranked cases by ranking, in the order in which the rankings first appear; the cheapest case comes first.
std::vector<std::vector<const CaseResult*>> rankings(const std::vector<CaseResult>& cases);

} // namespace toon
