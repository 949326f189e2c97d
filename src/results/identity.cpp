#include "results/identity.h"

namespace toon {
namespace {

std::string compilersOf(const Results& run) {
    std::string versions = "\n";
    for (const CompilerInfo& compiler : run.compilers)
        versions += compiler.version + "\n";
    return versions;
}

} // namespace

std::vector<std::string> conflicts(const Results& a, const Results& b, Joining purpose) {
    const Identity x = a.identity.value_or(Identity());
    const Identity y = b.identity.value_or(Identity());
    std::vector<std::string> found;
    const auto known = [&](std::string_view what, const std::string& first, const std::string& second,
                           bool isShown = true) {
        if (first != second && !first.empty() && !second.empty())
            found.push_back(isShown ? fmt::format("{} ({}; {})", what, first, second) : std::string(what));
    };
    // For an option, empty means that it was not given. Only a run that knows its suite knows all its options.
    const auto option = [&](std::string_view what, const std::string& first, const std::string& second) {
        const std::string unset = x.suite.empty() || y.suite.empty() ? "" : "not set";
        known(what, first.empty() ? unset : first, second.empty() ? unset : second);
    };

    if (purpose != Joining::Devices) {
        known("the API", x.api, y.api);
        known("the precision", x.precision, y.precision);
    }
    if (purpose == Joining::Gate) {
        known("the device", a.device.renderer, b.device.renderer);
        known("the timer", a.timer.method, b.timer.method);
        return found;
    }
    known("the commit", x.commit, y.commit);
    known("the suite file", x.suite, y.suite, false);
    if (x.cases == y.cases)
        known("the shaders, meshes or textures", x.inputs, y.inputs, false);
    option("--size", x.size, y.size);
    if (purpose == Joining::Shards) {
        known("the command", a.command, b.command);
        known("the GPUs' compilers", compilersOf(a), compilersOf(b), false);
        known("the selection of cases", x.cases, y.cases, false);
        option("the tolerance", x.tolerance, y.tolerance);
        known("--against", x.against.empty() ? "not set" : x.against, y.against.empty() ? "not set" : y.against);
        known("the gate", x.gate, y.gate);
    }
    return found;
}

} // namespace toon
