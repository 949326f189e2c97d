#pragma once

#include "base/files.h"
#include "base/process.h"
#include "image/image.h"
#include "results/results.h"
#include "suite/suite.h"

#include <gmock/gmock.h>

#include <functional>

namespace toon {

using testing::HasSubstr;
using testing::Not;

inline const fs::path sourceDir = SOURCE_DIR;
inline const fs::path programDir = PROGRAM_DIR;

/// The message that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);

/// A user's project: a fresh working folder for each test.
class Project : public testing::Test {
protected:
    Project();
    ~Project() override;

    static void write(const fs::path& file, std::string_view text) { writeFile(file, text); }
    static std::string read(const fs::path& file) { return readFile(file, SIZE_MAX); }
    static void edit(const fs::path& file, std::string_view from, std::string_view to);

    /// Writes a two-variant suite of small frames: `bands` and `flat`, on the sphere and the cube.
    static void writeSmallSuite();

    /// Makes `flat` do many times its work, for the same picture.
    static void slowDown();
    /// Stands in for the "1.0);" of `flat`.
    static constexpr const char* endlessLoop =
        "1.0);\n for (int i = 0; i < 60000; ++i) for (int j = 0; j < 60000; ++j) color = sin(color + gl_FragCoord);";

    static std::string git(std::vector<std::string> arguments);

    /// Runs the program. The arguments are split at spaces; leading NAME=VALUE words set its environment.
    static ProcessResult toonbench(std::string_view arguments);
    static Results results(const fs::path& folder = "reports/latest");
    static CaseResult resultOf(const std::string& id, const fs::path& folder = "reports/latest");

private:
    fs::path previous = fs::current_path();
    ScratchFolder scratch;
};

const Suite& builtInSuite();
Case builtInCase(const std::string& id);

} // namespace toon
