#pragma once

#include "scene/model.h"

namespace toon {

/// A small character that fits the unit sphere, with a skin, a face, hair, clips, morphs and MToon materials. The red
/// of its vertex colours is the width that an outline should have.
Model figureModel();

} // namespace toon
