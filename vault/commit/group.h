#pragma once

#include <vector>

#include "vault/journal/record.h"
#include "vault/staging/baseline.h"

namespace vc::vault {

// Changes that only write files, one on top of another, to be made in one commit. Each keeps a
// record of its own for history and undo.
class ChangeGroup {
 public:
  // What a plan must see in place of the disk to come next.
  const WritesAhead& writes() const { return writes_; }

  // `draft` was planned on `writes`. False if it cannot be made in the same commit.
  bool add(Record draft);

  // The records in order, and one with their net effect.
  std::vector<Record> members{};
  Record whole{};

 private:
  bool admits(const Record& draft) const;

  WritesAhead writes_;
};

}  // namespace vc::vault
