#pragma once

#include <span>

#include "vault/commit/replace.h"
#include "vault/journal/pending.h"

namespace vc::vault {

// One for each of the record's edits, which must outlive them.
std::vector<FileReplacement> replacements_for(const Record& record);

// Takes back whatever has happened of an uncommitted change, and drops its record. It may itself be
// interrupted and repeated. A file that someone has edited since is left alone, unless `attempted`
// (from a commit of this process) shows that they edited our version and ours comes out cleanly.
// It fails, and keeps the record, while a file that a rename of ours may have removed is missing.
Result<void> roll_back(const VaultRoot& root, WriteMode mode, PendingChange& pending,
                       std::span<const FileReplacement> attempted = {});

}  // namespace vc::vault
