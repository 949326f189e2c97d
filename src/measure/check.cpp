#include "measure/check.h"

#include "base/limits.h"
#include "base/process.h"
#include "compare/difference_map.h"
#include "image/codec.h"
#include "measure/inspect.h"
#include "measure/pool.h"
#include "measure/protocol.h"
#include "measure/references.h"
#include "measure/sanitize.h"
#include "measure/worker.h"

#include <numeric>

namespace toon {
namespace {

struct Checked {
    DeviceInfo device;
    plan::Facts facts;
    Failure failure;
    PictureCheck picture;
};
TOON_WIRE(Checked, device, facts, failure, picture)

class CaseChecker {
public:
    CaseChecker(const References& references, const Case& source, const CheckOptions& options)
        : references(references), source(source), options(options) {}

    Checked run(plan::Planner& planner, Sanitizer& sanitizer, Device& device) {
        checked.device = device.info();
        const auto check = [&] {
            const plan::FramePlan plan = planner.plan(source, &checked.facts);
            const Inspection first = inspect(device, plan);
            judge(first);
            if (options.sanitizing != CheckOptions::Sanitizing::Failures || checked.failure.outcome == Status::Fail)
                sanitize(sanitizer, device, plan);
            // What an unset variable holds may well be the same twice by chance.
            const bool readsUnset = std::ranges::count(picture.undefined, Undefined::Unset, &UndefinedUse::kind) > 0;
            for (int draws = readsUnset ? 8 : 1; draws > 0 && picture.canBeAccepted; --draws)
                refuseIfUnstable(first.image, device, plan);
        };
        if (Failure failure = attempt(check))
            checked.failure = std::move(failure);
        return std::move(checked);
    }

private:
    using enum CheckOptions::Pictures;

    [[nodiscard]] std::string renderer() const { return checked.device.renderer + "; " + checked.device.version; }

    [[nodiscard]] std::string save(const std::string& kind, std::string_view png) const {
        std::string path = casePicture(source.id, kind);
        writeFile(options.folder / path, png);
        return path;
    }

    Comparison compare(const Image& reference, std::string_view png, const Image& actual) {
        const Tolerance tolerance = options.tolerance.over(source.variant->tolerance);
        Comparison comparison = compareImages(reference, actual, tolerance);
        checked.failure.outcome = comparison.same ? Status::Pass : Status::Fail;
        picture.figures = comparison.figures;
        picture.tolerance = tolerance.describe();
        picture.referenceRenderer = labelOf(png).renderer;
        picture.cause = comparison.cause;
        picture.change = comparison.change;
        if (comparison.where)
            picture.where = {comparison.where->x, comparison.where->y};
        picture.isChangedWithinTolerance =
            comparison.same && comparison.figures.differingPixels > 0 && picture.referenceRenderer == renderer();
        if (options.pictures != ForAccepting)
            picture.images.reference = save("reference", png);
        return comparison;
    }

    /// A picture that comes out differently each time would fail its own reference.
    void refuseIfUnstable(const Image& first, Device& device, const plan::FramePlan& plan) {
        picture.canBeAccepted = false;
        beat();
        const Image second = inspect(device, plan).image;
        const auto pixels = first.pixels();
        picture.unstablePixels = first == second
                                     ? 0
                                     : std::inner_product(pixels.begin(), pixels.end(), second.pixels().begin(),
                                                          std::uint64_t{0}, std::plus(), std::not_equal_to());
        picture.canBeAccepted = picture.unstablePixels == 0;
        if (!picture.canBeAccepted)
            checked.failure.outcome = Status::Fail;
    }

    void sanitize(Sanitizer& sanitizer, Device& device, const plan::FramePlan& plan) {
        if (const Failure failure = attempt([&] { picture.undefined = sanitizer.run(device, plan); }))
            picture.unsanitized = failure.errors.front().str();
        bool isClean = picture.unsanitized.empty();
        for (UndefinedUse& use : picture.undefined) {
            use.waiver = source.variant->waiverOf(use.kind, use.place);
            isClean = isClean && !use.waiver.empty();
        }
        picture.failsStrictly = !isClean && options.sanitizing == CheckOptions::Sanitizing::Strictly;
        if (picture.failsStrictly) {
            checked.failure.outcome = Status::Fail;
            picture.canBeAccepted = false;
        }
    }

    void judge(const Inspection& actual) {
        const fs::path file = references.find(source, checked.device);
        Image reference;
        Comparison comparison;
        if (isPresent(file)) {
            const std::string png = readFile(file, limits::imageFileBytes);
            // A damaged reference can be replaced like a failing one. An LFS pointer must not be.
            refuseLfsPointer(png, file);
            checked.failure = attempt([&] { reference = decodeImage(png, file); });
            if (!checked.failure)
                comparison = compare(reference, png, actual.image);
        } else {
            checked.failure.outcome = Status::Missing;
            picture.missingReference = displayPath(file);
        }
        const auto pixels = actual.image.pixels();
        picture.isBlank = checked.failure && pixels.size() > 1 &&
                          std::ranges::adjacent_find(pixels, std::not_equal_to()) == pixels.end();
        picture.isNanUnchecked = actual.isNanUnchecked;
        picture.badValues = actual.badValues;
        if (picture.badValues)
            picture.badValues->waiver = source.variant->waiverOf(Undefined::Nan);
        const bool hasBadValues = picture.badValues && picture.badValues->waiver.empty();
        picture.canBeAccepted = checked.failure && !hasBadValues;
        if (hasBadValues) {
            checked.failure.outcome = Status::Fail;
            comparison.failing.insert(comparison.failing.end(), actual.points.begin(), actual.points.end());
        }
        const bool isWorthShowing = options.pictures == All
                                        ? comparison.figures.differingPixels > 0
                                        : options.pictures == ForReport && picture.isChangedWithinTolerance;
        if (!checked.failure && !isWorthShowing)
            return;
        picture.images.actual = save("actual", encodePng(actual.image, {renderer(), source.id}));
        if ((picture.figures || hasBadValues) && options.pictures != ForAccepting)
            picture.images.difference = save("diff", encodePng(differenceMap(picture.figures ? reference : actual.image,
                                                                             actual.image, comparison.failing)));
    }

    const References& references;
    const Case& source;
    const CheckOptions& options;
    Checked checked;
    PictureCheck& picture = checked.picture;
};

/// A worker costs a context and its own copy of each mesh and target, which must be worth it and must fit.
std::size_t workersFor(const std::vector<Case>& cases) {
    constexpr std::size_t casesWorthAWorker = 4;
    constexpr double samplesInFlight = 40e6;
    double largest = 1;
    for (const Case& each : cases) {
        const Scene& scene = each.variant->scene;
        largest = std::max(largest, double(scene.size.x) * scene.size.y * scene.samples);
    }
    return std::max<std::size_t>(1, std::min({usableCores(), std::size_t{8}, cases.size() / casesWorthAWorker,
                                              std::size_t(samplesInFlight / largest)}));
}

} // namespace

Results checkCases(const Suite& suite, const std::vector<Case>& cases, const RunOptions& run,
                   const CheckOptions& options, Survey& survey) {
    const References references(suite, run.glsl.forceMediump);
    Results results;
    std::ranges::transform(cases, std::back_inserter(results.cases), resultFor);
    std::size_t finished = 0;
    const std::size_t workers = run.browser ? 1 : (options.workers > 0 ? options.workers : workersFor(cases));
    Work work{cases.size(), workers, run.timeoutSeconds()};
    work.start = [&] {
        const std::shared_ptr<Device> device = run.openDevice({.workers = work.workers});
        return [&, device, planner = std::make_shared<plan::Planner>(run.glsl),
                sanitizer = std::make_shared<Sanitizer>()](std::size_t job) {
            return pack(CaseChecker(references, cases[job], options).run(*planner, *sanitizer, *device));
        };
    };
    work.done = [&](std::size_t job, const std::string& reply) {
        auto checked = unpack<Checked>(reply);
        results.device = std::move(checked.device);
        results.cases[job].fail(checked.failure.outcome, checked.failure.errors);
        results.cases[job].picture = std::move(checked.picture);
        survey[cases[job].id] = std::move(checked.facts);
        ++finished;
    };
    work.lost = [&](std::size_t job, const std::string& why) {
        results.cases[job].fail(Status::Error, {{cases[job].variant->place, why}});
        ++finished;
    };
    work.tick = [&] { run.progress(fmt::format("rendering: {} of {} cases", finished, cases.size())); };
    run.awaitDevice();
    try {
        runWork(work);
    } catch (const DeviceGone& error) {
        // Only a browser goes, and its one worker takes the cases in order.
        results.cutShort = error.what();
        for (CaseResult& result : std::span(results.cases).subspan(finished))
            result.fail(Status::Undecided, {});
    }
    return results;
}

} // namespace toon
