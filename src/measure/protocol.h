#pragma once

#include "base/wire.h"
#include "measure/options.h"
#include "plan/planner.h"

// The records that workers' replies are made of.
namespace toon {

TOON_WIRE(DeviceInfo, renderer, vendor, version, api, platform, software, standsInFor)
TOON_WIRE(TimerTrial, method, passed, detail)
TOON_WIRE(TimerInfo, method, trials, timesWholeFrames, slowdown)
TOON_WIRE(CompileTime, compileAndLinkMs, firstDrawMs, cache)
TOON_WIRE(Failure, outcome, errors)
TOON_WIRE(CaseImages, reference, actual, difference, before)
TOON_WIRE(BadValues, pass, hasNan, hasInfinity, pixels, first, topLeft, bottomRight, waiver)
TOON_WIRE(UndefinedUse, kind, place, subject, pass, isInVertex, pixels, first, values, waiver)
TOON_WIRE(PictureCheck, figures, tolerance, cause, change, where, isChangedWithinTolerance, referenceRenderer,
          missingReference, badValues, isNanUnchecked, undefined, unsanitized, failsStrictly, unstablePixels, isBlank,
          canBeAccepted, wasAccepted, images)

namespace plan {
TOON_WIRE(DefineUse, name, place, isMentioned, hint)
TOON_WIRE(Facts, fingerprint, errors, files, defines, warnings)
} // namespace plan

} // namespace toon
