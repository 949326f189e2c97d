#pragma once

#include "base/stopwatch.h"
#include "measure/timer_trial.h"
#include "plan/planner.h"
#include "view/edits.h"
#include "view/pane.h"
#include "view/viewer.h"
#include "view/watch.h"

namespace toon {

/// What the viewer shows. The controls change the public members, and update() follows them.
class ViewModel {
public:
    enum class Split { None, Variant, Reference };

    ViewModel(ViewerOptions options, gl::Context context);

    /// Reloads what was saved, rebuilds what was changed, and draws.
    void update();

    [[nodiscard]] std::vector<std::string> variantNames() const;
    [[nodiscard]] std::vector<std::string> meshNames() const;
    /// The case on the left, without and with the edits.
    [[nodiscard]] const Case& original() const { return caseOf(variant); }
    [[nodiscard]] Case edited() const { return edits.applyTo(original()); }
    /// The length of its clip. With none, a span in which a shader's own `time` can be scrubbed.
    [[nodiscard]] double clipSeconds() const;
    /// Everything that is wrong just now.
    [[nodiscard]] std::string errors() const;

    std::string variant;
    std::string mesh;
    std::string otherVariant;
    Split split = Split::None;
    /// Where the two sides meet, from 0 to 1.
    float divider = 0.5F;
    Edits edits;
    bool isPlaying = false;
    /// Set by whoever changes the members above.
    bool isStale = true;

    /// Of the model on the left.
    Contents contents;
    gl::GlDevice device;
    const ChosenTimer timer;
    Pane left;
    Pane right;

private:
    void loadCases();
    void readContents();
    [[nodiscard]] const Case& caseOf(const std::string& variantName) const;

    ViewerOptions options;
    Suite suite;
    std::vector<Case> cases;
    std::string suiteError;
    FileWatch watch;
    Stopwatch sinceUpdate;
    plan::Planner planner;
};

} // namespace toon
