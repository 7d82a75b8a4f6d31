// What the vault's queries, scripts and settings name, and which of those paths are missing.
#pragma once

#include <vector>

#include "structure/health/check.h"

namespace vc::structure {

struct ReferenceSurvey {
  std::vector<Finding> broken;  // by path, then line
  notes::IndexedFiles named;    // with repeats
};

// Reads the settings, and the files that the index knows to hold queries or scripts.
Result<ReferenceSurvey> survey_references(const vault::VaultReader& reader,
                                          const notes::IndexView& view, Progress& progress);

}  // namespace vc::structure
