#pragma once

#include "shader/pass.h"

namespace toon {

/// The user's `#version`, such as "410 core", or nothing.
std::string declaredVersion(const Source& source);

/// Puts the version, extensions, precision and defines in front of both stages of a pass, as the target needs them.
void finishStages(Pass& pass, const Defines& defines, const GlslTarget& target);

/// What the preprocessor leaves of a stage that is not finished yet.
Source liveCode(Source source, const Defines& defines, const GlslTarget& target);

/// Macros that let GLSL 1 spellings (attribute, varying, texture2D, gl_FragColor) compile as GLSL 3.
void acceptOldSpellings(Pass& pass);

void prepend(Source& source, const Source& before);

} // namespace toon
