#pragma once

#include "device/gl/handle.h"
#include "device/gl/uniform_type.h"
#include "plan/frame_plan.h"

namespace toon::gl {

/// As the kind of texture that the sampler type reads.
Texture uploadTexture(const plan::Texture& source, const UniformType& sampler, const Place& place);

Sampler createSampler(const plan::Value& value, const UniformType& sampler);

} // namespace toon::gl
