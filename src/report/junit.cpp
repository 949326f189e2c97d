#include "base/text.h"
#include "report/formats.h"
#include "report/wording.h"

#include <pugixml.hpp>

#include <sstream>

namespace toon {
namespace {

void set(pugi::xml_node node, const char* name, std::string_view text) {
    node.append_attribute(name) = printable(text).c_str();
}

void addCase(pugi::xml_node suite, const CaseResult& result, const Results& run) {
    pugi::xml_node test = suite.append_child("testcase");
    set(test, "classname", result.variant);
    set(test, "name", result.id);
    if (result.timing)
        set(test, "time", fmt::format("{:.6f}", result.timing->time.median / 1e9));
    if (result.status == Status::Pass) {
        if (!result.message.empty())
            test.append_child("system-out").text() = printable(result.message).c_str();
        return;
    }
    // JUnit has no word for undecided, and only a failure stops a pipeline.
    const std::array elements{"",      "failure", "failure",
                              "error", "skipped", run.allowsUndecided ? "skipped" : "failure"};
    pugi::xml_node outcome = test.append_child(elements[std::size_t(result.status)]);
    if (result.status == Status::Undecided)
        set(outcome, "type", "undecided");
    set(outcome, "message", split(result.message, '\n').front());
    const std::string remedy = result.acceptCommand.empty() ? "" : "\nif the picture is right: " + result.acceptCommand;
    outcome.text() = printable(join(explain(result, run.device), "\n") + remedy).c_str();
}

} // namespace

std::string junitXml(const Results& results) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    for (const Results* run : allDevices(results)) {
        pugi::xml_node suite = root.append_child("testsuite");
        set(suite, "name", fmt::format("toonbench {} on {}", run->suite, whereOf(*run)));
        const std::size_t undecided = run->count(Status::Undecided);
        suite.append_attribute("tests") = run->cases.size() + (run->cutShort.empty() ? 0 : 1);
        suite.append_attribute("failures") =
            run->count(Status::Fail) + run->count(Status::Missing) + (run->allowsUndecided ? 0 : undecided);
        suite.append_attribute("errors") = run->count(Status::Error) + (run->cutShort.empty() ? 0 : 1);
        suite.append_attribute("skipped") = run->count(Status::Skipped) + (run->allowsUndecided ? undecided : 0);
        for (const CaseResult& result : run->cases)
            addCase(suite, result, *run);
        if (!run->cutShort.empty())
            addCase(suite, {.id = "the run", .status = Status::Error, .message = "cut short: " + run->cutShort}, *run);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace toon
