#pragma once

#include "shader/pass.h"

// Shaders where people keep them: in files of their own, in JavaScript or TypeScript, and in HTML.
namespace toon {

/// "Toon.ts#fragmentShader" as the file and the name. A file that exists keeps a '#' of its own.
std::pair<fs::path, std::string> splitShaderPath(const fs::path& path);

/// By its extension.
bool isScript(const fs::path& file);

/// A whole file, or the string of that name in a script, or the element of that id in a page. `defines` may stand in
/// for a `${NAME}` that the script does not settle. Refuses a shader of an engine that has a language of its own.
Source loadShader(const fs::path& path, const Defines& defines = {});

/// What can follow the '#' for each text in a script or a page that has a main().
std::vector<std::string> shaderNamesIn(const fs::path& file);

} // namespace toon
