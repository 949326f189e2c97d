#pragma once

#include "measure/survey.h"

namespace toon {

/// Says of each case that does not draw as its other version does which files and suite keys differ. `results` has the
/// order of `cases`.
void noteChangedInputs(const Suite& suite, const std::vector<Case>& cases, const Survey& survey, const Suite& other,
                       const Survey& otherSurvey, Results& results);

} // namespace toon
