#pragma once

#include "device/gl/device.h"
#include "measure/inspect.h"
#include "plan/planner.h"
#include "support/project.h"

namespace toon {

/// A project with a context in this process.
class Drawing : public Project {
protected:
    Inspection inspected(const Case& source) { return inspect(device, planner.plan(source)); }
    Image draw(const Case& source) { return inspected(source).image; }
    std::unique_ptr<gl::GlFrame> load(const Case& source) { return device.loadGl(planner.plan(source)); }

    /// The one variant of a 32×32 suite on the sphere, from its keys.
    static Case variant(const std::string& keys, const std::string& mesh = "sphere") {
        const std::string head = "size = [32, 32]\nmeshes = ['" + mesh + "']\n[variants.v]\n";
        return parseSuite(head + keys, fs::absolute("suite.toml")).cases.front();
    }

    /// The centre pixel that a fragment shader gives. Its keys start on line 5 of suite.toml.
    Pixel centre(const std::string& fragment, const std::string& keys = "") {
        write("a.frag", fragment);
        return draw(variant("fragment = 'a.frag'\n" + keys)).at(16, 16);
    }

    std::string faultOf(const std::string& fragment, const std::string& keys = "") {
        return errorOf([&] { centre(fragment, keys); });
    }

    gl::GlDevice device{gl::openContext()};
    plan::Planner planner;
};

} // namespace toon
