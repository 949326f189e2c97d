#include "view/model.h"

#include "base/text.h"
#include "measure/options.h"
#include "measure/references.h"
#include "suite/selection.h"

namespace toon {

ViewModel::ViewModel(ViewerOptions viewerOptions, gl::Context context)
    : device(std::move(context)), timer(chooseTimer(device)), options(std::move(viewerOptions)), planner(options.glsl) {
    watch.add(options.suiteFile);
    loadCases();
    variant = cases.front().variant->fullName();
    mesh = cases.front().mesh->name;
    otherVariant = variantNames().at(variantNames().size() > 1 ? 1 : 0);
}

void ViewModel::loadCases() {
    Suite next = loadSuite(options.suiteFile, options.size);
    std::vector<Case> selected = filterCases(next.cases, options.filters);
    if (selected.empty())
        throw Error({options.suiteFile}, "no case matches the filter");
    suite = std::move(next);
    cases = std::move(selected);
}

const Case& ViewModel::caseOf(const std::string& variantName) const {
    return *std::ranges::max_element(cases, {}, [&](const Case& each) {
        return std::pair(each.id.starts_with(variantName + "/"), each.mesh->name == mesh);
    });
}

std::vector<std::string> ViewModel::variantNames() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (i == 0 || cases[i].variant != cases[i - 1].variant)
            names.push_back(cases[i].variant->fullName());
    }
    return names;
}

std::vector<std::string> ViewModel::meshNames() const {
    const Variant* current = original().variant.get();
    std::vector<std::string> names;
    for (const Case& each : cases) {
        if (each.variant.get() == current)
            names.push_back(each.mesh->name);
    }
    return names;
}

std::string ViewModel::errors() const {
    std::vector<std::string> all{suiteError, left.error(), split == Split::None ? "" : right.error()};
    std::erase(all, "");
    return join(all, "\n");
}

double ViewModel::clipSeconds() const {
    const auto clip = std::ranges::find(contents.clips, edited().mesh->posing.clip);
    return clip == contents.clips.end()
               ? 10
               : std::max(1e-3, contents.clipSeconds[std::size_t(clip - contents.clips.begin())]);
}

void ViewModel::readContents() {
    // The pane shows the error of a model that cannot be read.
    attempt([&] { contents = planner.contentsOf(original()); });
    if (edits.clip && !edits.clip->empty() && std::ranges::count(contents.clips, *edits.clip) == 0)
        edits.clip.reset();
    if (std::ranges::count(contents.materials, edits.isolated) == 0)
        edits.isolated.clear();
}

void ViewModel::update() {
    const double elapsed = std::exchange(sinceUpdate, {}).seconds();
    if (isPlaying) {
        edits.time = std::fmod(edited().variant->scene.time.value_or(0) + elapsed, clipSeconds());
        isStale = true;
    }
    if (watch.hasChanged()) {
        isStale = true;
        try {
            loadCases();
            suiteError.clear();
        } catch (const Error& error) {
            suiteError = error.what();
        }
    }
    if (std::exchange(isStale, false)) {
        const auto show = [&](Pane& pane, const Case& source) {
            plan::Facts facts;
            pane.show(
                device, [&] { return planner.plan(edits.applyTo(source), &facts); }, isPlaying);
            for (const std::string& file : facts.files)
                watch.add(file);
        };
        variant = original().variant->fullName();
        mesh = original().mesh->name;
        readContents();
        show(left, original());
        if (split == Split::Variant)
            show(right, caseOf(otherVariant));
        if (split == Split::Reference) {
            const fs::path reference = References(suite, options.glsl.forceMediump).find(original(), device.info());
            watch.add(reference);
            right.showImage(reference);
        }
    }
    left.draw(device, timer.method);
    if (split != Split::None)
        right.draw(device, timer.method);
}

} // namespace toon
