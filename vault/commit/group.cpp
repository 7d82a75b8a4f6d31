#include "vault/commit/group.h"

#include <algorithm>

namespace vc::vault {

bool ChangeGroup::admits(const Record& draft) const {
  // A disk that ignores case has many paths for one file.
  return std::ranges::none_of(draft.edits, [&](const Edit& edit) {
    return std::ranges::any_of(whole.edits, [&](const Edit& earlier) {
      return earlier.inode == edit.inode && earlier.path != edit.path;
    });
  });
}

bool ChangeGroup::add(Record draft) {
  if (!admits(draft)) return false;
  for (const Edit& edit : draft.edits) {
    const auto earlier = std::ranges::find(whole.edits, edit.path, &Edit::path);
    if (earlier == whole.edits.end()) {
      whole.edits.push_back(edit);
    } else {
      earlier->after = edit.after;
    }
    writes_.edited.insert_or_assign(edit.path, edit.after);
  }
  for (const Step& creation : draft.steps) {
    whole.steps.push_back(creation);
    writes_.created.push_back(creation.to);
  }
  members.push_back(std::move(draft));
  return true;
}

}  // namespace vc::vault
