#pragma once

// What moving or removing a whole tree involves, for both new changes and undos.

#include <string>
#include <string_view>
#include <vector>

#include "vault/staging/overlay.h"
#include "vault/transaction.h"

namespace vc::vault {

// Refuses a tree that would, with its top at `top`, hold anything outside the write scope.
Result<void> check_tree_writable(const policy::PathGate& gate, const Overlay::Tree& tree,
                                 const policy::WritePath& top);

// The folders that `path` lacks, outermost first. Gives `in_the_way` if a file stands for one.
Result<std::vector<std::string>> missing_parents(const Overlay& overlay, const std::string& path,
                                                 Errc in_the_way);

// Of the files that are on disk, without dot-files.
Result<Census> take_census(const Overlay& overlay, const Overlay::Tree& tree);

// Removes one file, whose bytes the journal keeps in place of a trash.
Result<void> stage_discard(Overlay& overlay, Overlay::Tree file, Provenance& provenance);

// Stages the removal, and adds it to `deletions` unless the tree is wholly this transaction's own.
Result<Deletion> stage_removal(Overlay& overlay, Overlay::Tree tree, DeleteMethod method,
                               std::vector<Deletion>& deletions);

}  // namespace vc::vault
