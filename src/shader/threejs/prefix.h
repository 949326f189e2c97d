#pragma once

#include "shader/pass.h"
#include "shader/threejs/package.h"

namespace toon {

/// Adds the macros that this version's renderer sets for any material but a raw one, unless the suite has set them.
void addRendererDefines(const PassSpec& spec, const Traits& traits, const ThreePackage& three, Pass& pass,
                        Defines& defines);

/// What it declares ahead of the fragment stage, with its includes not expanded yet: tone mapping and output encoding.
Source fragmentPrefix(const PassSpec& spec, const ThreePackage& three, Pass& pass, bool needsLuminance);

} // namespace toon
