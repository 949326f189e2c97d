#pragma once

#include "base/files.h"

#include <assimp/cfileio.h>

namespace toon {

/// The file access that Assimp is given, so that what it reads is known and comes from the right revision.
aiFileIO modelFiles();

} // namespace toon
