#pragma once

#include "shader/pass.h"

namespace toon {

/// Applies the macros of `#pragma define`. The engine expands them before the preprocessor runs, so they hold for
/// the whole program and may contain directives.
Source expandEffectMacros(const Source& source, bool isOldEngine);

/// Gives each macro that an #if tests, and that nothing defines, the engine's default: what
/// `#pragma define-meta` says, or else 0.
void addMacroDefaults(const Source& source, Defines& defines);

} // namespace toon
