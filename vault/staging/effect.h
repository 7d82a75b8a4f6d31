#pragma once

// The net effect of what is staged, in the forms that others need.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/change.h"
#include "vault/staging/overlay.h"

namespace vc::vault {

bool changes_nothing(const Overlay& overlay);

// In path order, without dot-files.
std::vector<ChangedFile> changed_files(const Overlay& overlay);

// Only for show, so a file that is large or cannot be read has nothing.
struct StagedSides {
  std::optional<std::string_view> before{};
  std::optional<std::string_view> after{};
};
StagedSides staged_sides(const Overlay& overlay, const ChangedFile& file);

std::string staged_diff(const Overlay& overlay, std::size_t enough_bytes);

// One file's part of a diff, as Git writes it. Where the texts are not known, pass two empty ones.
std::string file_diff(const ChangedFile& file, std::string_view before, std::string_view after);

// The edits, steps and files of a record. Scratch names, trash locations and waves are left for
// the commit to choose.
Record draft_record(const Overlay& overlay);

}  // namespace vc::vault
