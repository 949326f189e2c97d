#include "support/fake_device.h"

#include <utility>

#include <numeric>

namespace toon {
namespace {

double numberOf(const plan::Draw& draw, const char* name, std::size_t index = 0) {
    const plan::Value* value = draw.find(name);
    return value == nullptr ? 0 : value->numbers.at(index);
}

class FakeFrame final : public Frame {
public:
    FakeFrame(const plan::FramePlan& plan, const FakeDevice::Script& script)
        : nanoseconds(plan.stepNames.size()), size(plan.targets[plan.picture].size), script(script) {
        for (const plan::Pass& pass : plan.passes) {
            probes += pass.probes.size();
            for (const plan::Draw& draw : pass.draws) {
                cost = numberOf(draw, "cost");
                // The timer's trial has no `cost`: its work is its vertices and the rows that it fills.
                nanoseconds[pass.step] +=
                    cost > 0
                        ? (draw.indexCount == 3 ? 0 : 1e3 * (cost + numberOf(draw, "each") * numberOf(draw, "repeats")))
                        : draw.instances * (double(draw.indexCount) + 1e5 * numberOf(draw, "extent", 1));
            }
        }
    }

    Rendering render() override {
        script.onRender();
        return {Image(size.x, size.y, {script.red(), 9, 9, 255}), std::vector<NonFinite>(probes + 1)};
    }
    std::vector<std::uint64_t> countShadedPixels() override {
        return std::vector<std::uint64_t>(nanoseconds.size(), 1000);
    }
    [[nodiscard]] double compileMilliseconds() const override { return 50; }

    std::vector<double> nanoseconds;
    double cost = 0;

private:
    glm::ivec2 size;
    std::size_t probes = 0;
    FakeDevice::Script script;
};

} // namespace

Abilities FakeDevice::abilities() const {
    Abilities abilities;
    for (const auto& [method, fault] : script.timers)
        abilities.timers.push_back(method);
    abilities.mayThrottle = abilities.timers.back() == TimerMethod::WholeFrames;
    abilities.shortestSample = abilities.mayThrottle ? 0.03 : 0;
    return abilities;
}

std::unique_ptr<Frame> FakeDevice::load(const plan::FramePlan& plan) {
    for (const plan::Draw& draw : plan.passes.front().draws) {
        if (numberOf(draw, "cost") < 0)
            throw Error(plan.place, "this cannot be drawn");
        clock += compiled.insert(draw.program->text).second ? script.compileSeconds : 0;
    }
    return std::make_unique<FakeFrame>(plan, script);
}

std::optional<Batch> FakeDevice::time(std::span<const FrameRun> runs, TimerMethod method,
                                      const std::function<void(std::size_t)>& /*onRun*/) {
    Batch batch;
    for (const FrameRun& run : runs) {
        const auto& frame = *static_cast<FakeFrame*>(run.frame);
        runsByCost[frame.cost].push_back(run.count);
        if (script.hasBursts && random() % 40 == 0)
            slowdown = slowdown > 1 ? 1 : 1 + double(random() % 100) / 100;
        std::vector<double>& times = batch.runs.emplace_back(frame.nanoseconds);
        const Fault fault = script.timers.at(method);
        if (method == TimerMethod::WholeFrames)
            times = {std::max(std::reduce(times.begin(), times.end()), 1e5) /
                     (fault == Fault::SkipsRepeats ? run.count : 1)};
        for (double& time : times) {
            time *=
                (1 + script.warming * clock) * slowdown * (1 + script.noise * std::exponential_distribution()(random));
            batch.nanoseconds += time * run.count;
        }
        for (double& time : times) {
            if (fault == Fault::Low)
                time /= 10;
            if (fault == Fault::LosesShortSpans && runs.size() > 1)
                time -= 3e5;
            if (fault == Fault::Tiled && &time != &times.back())
                times.back() += std::exchange(time, 0);
        }
    }
    clock += batch.nanoseconds / 1e9;
    return batch;
}

TimingOptions timingOn(const std::shared_ptr<FakeDevice>& device, std::optional<double> budget) {
    return {.budget = budget,
            .openRig = [device](const DeviceUse&, std::optional<double>) { return localRig(device, {}); }};
}

Suite costedSuite(const std::vector<std::pair<std::string, std::string>>& variants, const std::string& head) {
    writeFile("cost.frag",
              "uniform float cost, each, repeats;\nout vec4 c;\nvoid main() { c = vec4(cost + each * repeats); }");
    std::string text = "meshes = ['cube']\nsize = [8, 8]\n" + head + "\n";
    for (const auto& [name, cost] : variants)
        text += fmt::format("[variants.{}]\nfragment = 'cost.frag'\nuniforms = {{ cost = {} }}\n", name, cost);
    return parseSuite(text, fs::absolute("suite.toml"));
}

} // namespace toon
