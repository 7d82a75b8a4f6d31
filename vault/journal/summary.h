#pragma once

// The line that the history has for a change.

#include <string>
#include <string_view>

#include "vault/journal/record.h"

namespace vc::vault {

// The draft's own label, and what it leaves unsaid: the first few files, each with its count of
// lines and a few words of what changed. Without a label, just the main file.
std::string summarise_change(const Record& draft);

// Without those words, for a purge.
std::string without_excerpts(std::string_view summary);

}  // namespace vc::vault
